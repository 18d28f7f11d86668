//! Runs a client and a server over two wires, and keeps its own ledger of the presses.

use super::game::{BUTTONS, CHEAT, Game, Player};
use super::turn::{View, turn};
use super::wire::{Faults, Wire};
use crate::allocation;
use crate::support::*;
use fastrand::Rng;
use forgive::{Client, ClientConfig, ClientStats};
use std::collections::HashMap;
use std::ops::Range;

pub const MS: i64 = 1000;
pub const SECOND: i64 = 1000 * MS;

#[derive(Clone, Debug)]
pub struct Setup {
    pub seed: u64,
    pub rate: u32,
    pub interval: u32,
    pub input_delay: u32,
    pub up: Faults,
    pub down: Faults,
    /// How fast the client's clock runs against the server's.
    pub speed: f64,
    /// The mean time between the client's turns.
    pub poll: i64,
    pub has_mouse: bool,
    pub cheats: bool,
    /// The server sends an update every this many frames, and a state every this many.
    pub update_every: (u32, u32),
    /// The player plays until then, and the run goes on for three quiet seconds.
    pub length: i64,
    pub client_stall: Range<i64>,
    pub server_stall: (Range<i64>, Resume),
    /// At this time the client's clock jumps by this much.
    pub clock_jump: (i64, i64),
    /// During this time the server works at this speed.
    pub server_speed: (Range<i64>, f64),
    /// It stands still for this long in every second.
    pub hitch: i64,
    /// At these times it starts again, with a new gate or not, this many frames after its next.
    pub restarts: (Vec<i64>, bool, i32),
    pub max_late: Option<u32>,
}

/// What a server does after a stall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resume {
    Skip,
    CatchUp,
    /// It goes on from the frame at which it stopped.
    Continue,
}

impl Setup {
    pub fn new(seed: u64, rate: u32, interval: u32, faults: Faults) -> Self {
        Self {
            seed,
            rate,
            interval,
            input_delay: 0,
            up: faults.clone(),
            down: faults,
            speed: 1.0,
            poll: MS,
            has_mouse: true,
            cheats: false,
            update_every: (1, 1),
            length: 20 * SECOND,
            client_stall: 0..0,
            server_stall: (0..0, Resume::Skip),
            clock_jump: (0, 0),
            server_speed: (0..0, 1.0),
            hitch: 0,
            restarts: (Vec::new(), false, 0),
            max_late: None,
        }
    }

    pub fn frames(&self, duration: i64) -> f64 {
        duration as f64 * f64::from(self.rate) / SECOND as f64
    }

    /// Runs the client, and checks what must hold on any link.
    pub fn run(&self) -> Outcome {
        let mut config = ClientConfig::new(self.rate);
        (config.send_interval, config.input_delay) = (self.interval, self.input_delay);
        let mut client = Client::new(config).unwrap();
        let mut outcome = self.play(&mut client);
        outcome.stats = *client.stats();
        let stats = &outcome.stats;
        let counted = [
            stats.on_time_presses,
            stats.late_presses,
            stats.missing_presses,
            stats.expired_presses,
            stats.refused_presses,
        ];
        let fates = [
            Fate::OnTime,
            Fate::Late,
            Fate::Missing,
            Fate::Expired,
            Fate::Refused,
        ];
        let seen = fates.map(|fate| outcome.count(fate, 0));
        match &self.restarts {
            (times, ..) if times.is_empty() => assert_eq!(counted, seen, "{self:?}"),
            // Frame numbers come twice, so this ledger knows only which presses ran.
            (_, false, _) => assert_eq!(counted[..2], seen[..2], "{self:?}"),
            // Nothing is left to tell of those that ran in a server's last moments.
            (times, true, _) => {
                let untold = seen[0] + seen[1] - counted[0] - counted[1];
                assert!(untold <= 2 * times.len() as u64, "{self:?}");
            }
        }
        assert_eq!(stats.presses, counted.iter().sum(), "{self:?}");
        assert_eq!(stats.lost_presses, counted[2..].iter().sum(), "{self:?}");
        outcome
    }

    fn play(&self, client: &mut Client) -> Outcome {
        let random = &mut Rng::with_seed(self.seed);
        let mut server = Server::new(self, random);
        let mut up = Wire::new(&self.up, random.fork());
        let mut down = Wire::new(&self.down, random.fork());
        let mut player = Player::new(random.fork(), self.has_mouse, self.cheats);
        let (mut view, mut events) = (View::default(), Vec::new());
        let (mut outcome, mut turn_at) = (Outcome::default(), random.i64(0..=self.poll));
        let mut predicted = None;
        for now in (0..self.length + 3 * SECOND).step_by(MS as usize) {
            player.play(now, now < self.length, &mut events);
            outcome.made_at.resize(player.presses as usize, now);
            server.run(now, &mut up, |gate, state| {
                let (mut bytes, mut size) = ([0; 128], 0);
                allocation::none(|| size = gate.encode_update(state, &mut bytes).unwrap());
                down.send(now, bytes[..size].to_vec());
            });
            if now >= turn_at && !self.client_stall.contains(&now) {
                turn_at = now.max(turn_at + self.poll);
                let jump = self.clock_jump.1 * i64::from(now >= self.clock_jump.0);
                let clock = (now as f64 * self.speed) as i64 + jump;
                while let Some(update) = down.receive(now) {
                    let mut receive = || _ = client.receive(&update, clock).unwrap();
                    match self.max_late {
                        Some(_) => receive(),
                        None => allocation::none(receive),
                    }
                }
                if let Some(packet) = turn(client, &mut events, clock, &mut view) {
                    outcome.packets.push(packet.len());
                    up.send(now, packet);
                }
            }
            let stats = client.stats();
            let ran = stats.on_time_presses + stats.late_presses;
            assert!(
                ran <= server.ran.len() as u64 && ran + stats.lost_presses <= stats.presses,
                "{self:?}"
            );
            let oldest = outcome.made_at.get((ran + stats.lost_presses) as usize);
            outcome
                .under_way
                .push(oldest.map_or(0, |oldest| now - oldest));
            let lead = view
                .frame
                .map_or(0, |frame| frame.since(server.gate.ack().simulated));
            let lead = f64::from(lead + self.input_delay as i32);
            outcome
                .leads
                .push(lead - self.frames(self.up.delay_at(now)));
            if now == self.length + 2 * SECOND {
                predicted = view.frame.map(|frame| (frame, view.game));
            }
        }

        let (frame, game) = predicted.expect("the client never joined");
        let has_states = self.update_every.1 > 0;
        assert!(
            !has_states || server.states.get(&frame) == Some(&game),
            "{self:?}"
        );
        let due = server.gate.current();
        assert!(
            BUTTONS.iter().all(|&button| !due.state(button).down),
            "{self:?}"
        );
        assert_eq!(
            (due.state(STICK).value[0], server.game.aim),
            (0, player.aim)
        );
        let stats = server.gate.stats();
        assert_eq!(
            (stats.conflicting_frames, stats.excess_inputs),
            (0, 0),
            "{self:?}"
        );
        outcome.fates = server.fates(&view, player.presses);
        outcome.mouse_error = player.mouse - server.game.mouse;
        (outcome.longest_run, outcome.jumps) = (view.longest_run, view.jumps);
        outcome
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    OnTime,
    Late,
    Missing,
    Expired,
    Refused,
}

#[derive(Default)]
pub struct Outcome {
    /// Of each press, by its number.
    made_at: Vec<i64>,
    fates: Vec<Fate>,
    /// For each millisecond, the client's frame less the server's and the one-way delay.
    leads: Vec<f64>,
    /// For each millisecond, the age of the oldest press that the client has yet to account for.
    under_way: Vec<i64>,
    /// The size of each.
    pub packets: Vec<usize>,
    pub mouse_error: i32,
    pub longest_run: u32,
    pub jumps: u32,
    pub stats: ClientStats,
}

impl Outcome {
    /// How many of the presses that were made from `since` on had this fate.
    pub fn count(&self, fate: Fate, since: i64) -> u64 {
        let first = self.made_at.partition_point(|&at| at < since);
        self.fates[first..]
            .iter()
            .filter(|&&other| other == fate)
            .count() as u64
    }

    pub fn presses(&self) -> u64 {
        self.fates.len() as u64
    }

    pub fn lost(&self, since: i64) -> u64 {
        self.count(Fate::Missing, since) + self.count(Fate::Expired, since)
    }

    pub fn longest_under_way(&self, since: i64) -> i64 {
        *self.under_way[(since / MS) as usize..]
            .iter()
            .max()
            .unwrap()
    }

    pub fn mean_lead(&self, span: Range<i64>) -> f64 {
        let leads = &self.leads[(span.start / MS) as usize..(span.end / MS) as usize];
        leads.iter().sum::<f64>() / leads.len() as f64
    }
}

struct Server<'a> {
    setup: &'a Setup,
    gate: Gate,
    game: Game,
    states: HashMap<Frame, Game>,
    first: Frame,
    /// How long it has worked, which is negative before its first frame.
    worked: i64,
    /// The fate of each press that ran, by its number.
    ran: HashMap<i32, Fate>,
    /// Each packet's first frame, and how many of its frames were not too early.
    arrivals: Vec<(Frame, i32)>,
}

impl<'a> Server<'a> {
    fn new(setup: &'a Setup, random: &mut Rng) -> Self {
        // Every run crosses the frame wrap.
        let first = Frame(0) - random.u32(..setup.frames(setup.length) as u32);
        Self {
            setup,
            gate: Self::gate(setup, first),
            game: Game::default(),
            states: HashMap::new(),
            first,
            worked: -random.i64(0..30 * MS) - MS,
            ran: HashMap::new(),
            arrivals: Vec::new(),
        }
    }

    fn gate(setup: &Setup, first: Frame) -> Gate {
        let mut config = GateConfig::new(setup.rate);
        (config.first_frame, config.max_late) = (first, setup.max_late.unwrap_or(config.max_late));
        let mut gate = Gate::new(config).unwrap();
        gate.set_allowed(CHEAT, false).unwrap();
        gate
    }

    fn run(&mut self, now: i64, up: &mut Wire, mut send: impl FnMut(&Gate, &[u8])) {
        let ((stall, resume), (slow, speed)) =
            (self.setup.server_stall.clone(), &self.setup.server_speed);
        if now % SECOND < self.setup.hitch || stall.contains(&now) && resume == Resume::Continue {
            return;
        }
        self.worked += if slow.contains(&now) {
            (MS as f64 * speed) as i64
        } else {
            MS
        };
        if stall.contains(&now) || self.worked < 0 {
            return;
        }
        let (times, is_new, shift) = &self.setup.restarts;
        if times.contains(&now) {
            let first = self.gate.ack().simulated + 1 + *shift as u32;
            self.first = self.first + *shift as u32;
            match is_new {
                true => self.gate = Self::gate(self.setup, first),
                false => self.gate.reset(first),
            }
        }
        let frame = self.first + self.setup.frames(self.worked) as u32;
        if resume == Resume::Skip && frame.since(self.gate.ack().simulated) > 1 {
            self.gate.skip_to(frame).unwrap();
        }
        while let Some(packet) = up.receive(now) {
            self.note_arrival(&packet);
            self.gate.receive(&packet).unwrap();
        }
        for frame in (self.gate.ack().simulated + 1).through(frame) {
            let due = self.gate.advance();
            self.game.step(&due);
            for press in due.inputs().filter(|input| input.state == Pressed) {
                let fate = if press.frame == frame {
                    Fate::OnTime
                } else {
                    Fate::Late
                };
                assert_eq!(self.ran.insert(press.value[0], fate), None, "it ran twice");
            }
            self.states.insert(frame, self.game);
            let is_turn = |every: u32| frame.0.checked_rem(every) == Some(0);
            if is_turn(self.setup.update_every.0) {
                let state = self.game.save();
                send(
                    &self.gate,
                    if is_turn(self.setup.update_every.1) {
                        &state
                    } else {
                        &[]
                    },
                );
            }
        }
    }

    /// Reads the header by the format's description.
    fn note_arrival(&mut self, packet: &[u8]) {
        let Some(first) = packet[5..packet.len() - 4].first_chunk() else {
            return;
        };
        let first = Frame(u32::from_be_bytes(*first));
        let bits = u32::from_be_bytes(std::array::from_fn(|at| *packet.get(9 + at).unwrap_or(&0)));
        let span = (bits >> (28 - 2 * bits.leading_zeros())) - 8;
        let horizon = self.gate.ack().simulated + 1 + self.gate.config().max_ahead;
        self.arrivals
            .push((first, (span as i32).min(horizon.since(first)) + 1));
    }

    fn fates(&self, view: &View, presses: i32) -> Vec<Fate> {
        let made =
            HashMap::<_, _>::from_iter(view.presses.iter().map(|press| (press.value[0], press)));
        assert_eq!(made.len(), view.presses.len(), "a press was on two frames");
        let has_arrived = |press: &&&Input| {
            let holds = |&(first, count)| (0..count).contains(&press.frame.since(first));
            self.arrivals.iter().any(holds)
        };
        let fate = |number| match (self.ran.get(&number), made.get(&number)) {
            (Some(&fate), _) => fate,
            (None, press) => match press.filter(has_arrived) {
                None => Fate::Missing,
                Some(press) if press.action == CHEAT => Fate::Refused,
                Some(_) => Fate::Expired,
            },
        };
        (0..presses).map(fate).collect()
    }
}
