//! A client and a server on simulated links, against a ledger that is kept outside the library.
//! Every run checks that no press runs twice, no button sticks, the client's counts are exact, the
//! prediction ends equal to the server's state, and nothing is allocated.

mod game;
mod gate_model;
mod own_client;
mod recovery;
mod speeds;
mod steady;
mod turn;
mod wire;
mod world;
