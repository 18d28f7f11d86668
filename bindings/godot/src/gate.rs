//! `ForgiveGate`.

use crate::class::object;
use crate::convert::{bytes, narrow, physics_rate, to_frame};
use crate::inputs::ForgiveFrameInputs;
use crate::name_list::NameList;
use crate::names::Names;
use crate::refusal::{Refusal, Result};
use crate::timed::counters;
use forgive::{Action, Gate, GateConfig};
use godot::global::Error as Code;
use godot::prelude::*;
use std::sync::Arc;

const MAX_UPDATE_OVERHEAD: usize = 400;

object! {
    /// The server's end of one client's inputs. It runs each press at most once.
    ///
    /// Give it every packet with [method receive], call [method advance] once per server frame,
    /// and send [method encode_update] to the [ForgiveClient]. It starts at frame 0; see
    /// [method reset].
    ForgiveGate(Gate, GateConfig::new(physics_rate())) {
        #[init(val = Arc::new(Names::no_actions()))]
        names: Arc<Names>,
        /// The client's [member ForgiveClient.actions], in the same order. Any other action is
        /// refused. Until this is set all are let through, without names.
        #[var(get = _get_actions, set = _set_actions)]
        actions: PhantomVar<NameList>,
    }
    settings {
        // BEGIN GENERATED godot gate settings
        /// How many frames after its own a press may still run. It is 133 ms by default, or 8
        /// frames if that is more. At most 1024.
        max_late: i64,
        /// How many frames past the next one are kept. It is 200 ms by default, or 12 frames. At
        /// most 1024.
        max_ahead: i64,
        /// The most inputs taken from one frame of the client's. Past it, each action's value
        /// updates are merged before any input is refused. From 1 to 1024.
        max_inputs: i64,
        /// How many frames buttons stay held with nothing new from the client. It is half a second
        /// by default, or 16 frames.
        max_silence: i64,
        /// The lead that an acknowledgement's `adjustment` aims for, up to `max_ahead`. It is 33 ms
        /// by default, or 2 frames.
        target_lead: i64,
        /// The most bytes in a packet. A larger one is refused unread. From 16 to 65536.
        max_packet_size: i64,
        // END GENERATED
    }

    #[func]
    fn _get_actions(&self) -> NameList {
        self.names.to_property()
    }

    #[func]
    fn _set_actions(&mut self, list: NameList) {
        self.names.declare(&list, |count| {
            let mut config = self.core.config();
            config.actions = count as u32;
            Ok(self.core.configure(config)?)
        });
    }
}

#[godot_api(secondary)]
impl ForgiveGate {
    /// A gate for a server that simulates [param frames_per_second]. `new()` takes the
    /// physics rate.
    #[func]
    fn create(frames_per_second: i64) -> Result<Option<Gd<Self>>> {
        let config = GateConfig::new(narrow(frames_per_second)?);
        Ok(Some(Self::with_core(Gate::new(config)?)))
    }

    /// Takes a packet from [method ForgiveClient.encode] or [method ForgiveHistory.encode]. Other
    /// bytes give an error code and are counted, but print nothing, so that a client cannot flood
    /// the log.
    #[func]
    fn receive(&mut self, packet: PackedByteArray) -> Code {
        let result = self.core.receive(packet.as_slice());
        result.map_or_else(|error| Refusal::from(error).code, |_| Code::OK)
    }

    /// Delivers the next frame. Call it once per server frame, whether or not packets came.
    #[func]
    fn advance(&mut self) -> Gd<ForgiveFrameInputs> {
        ForgiveFrameInputs::wrap(&self.core.advance(), &self.names)
    }

    /// Makes [param frame] the next to deliver, after the server has stalled.
    #[func]
    fn skip_to(&mut self, frame: i64) -> Result<()> {
        Ok(self.core.skip_to(to_frame(frame))?)
    }

    /// Starts again at [param first_frame], with nothing held and no counts. A [ForgiveClient]
    /// joins again by itself.
    #[func]
    fn reset(&mut self, first_frame: i64) {
        self.core.reset(to_frame(first_frame));
    }

    /// Allows or forbids an action in the frames that arrive from now on.
    #[func]
    fn set_allowed(&mut self, action: StringName, allowed: bool) -> Result<()> {
        Ok(self.core.set_allowed(self.action(&action)?, allowed)?)
    }

    /// Insists on an action's kind, whatever the packets say. It is one of the `KIND_*` constants
    /// of [Forgive].
    #[func]
    fn set_kind(&mut self, action: StringName, kind: i64) -> Result<()> {
        let kind = narrow::<u32>(kind)?.try_into()?;
        Ok(self.core.set_kind(self.action(&action)?, kind)?)
    }

    /// An update for [method ForgiveClient.receive]. [param state] is the game's state after the
    /// last frame delivered, or empty to send none.
    #[func]
    fn encode_update(&self, state: PackedByteArray) -> Result<PackedByteArray> {
        bytes(state.len() + MAX_UPDATE_OVERHEAD, |update| {
            self.core.encode_update(state.as_slice(), update)
        })
    }

    /// Clamps value [param index] (0 to 3) of an action in the frames that arrive from now on.
    #[func]
    fn set_range(
        &mut self,
        action: StringName,
        index: i64,
        lowest: i64,
        highest: i64,
    ) -> Result<()> {
        let (action, range) = (self.action(&action)?, narrow(lowest)?..=narrow(highest)?);
        Ok(self.core.set_range(action, narrow(index)?, range)?)
    }

    /// What to send back to a client that is built from a [ForgiveHistory]. No frame up to
    /// `received` need be sent again. `simulated` is the last frame delivered, and decides what
    /// the client may trim. `lead` is how many frames early the client's newest frame arrived, and
    /// `adjustment` how many it should gain or lose.
    #[func]
    fn get_ack(&self) -> VarDictionary {
        let ack = self.core.ack();
        vdict! {
            "received" => ack.received.0,
            "simulated" => ack.simulated.0,
            "lead" => ack.lead,
            "adjustment" => ack.adjustment,
        }
    }

    /// Counts that follow from the link: `packets`, `presses`, `late_presses`, `expired_presses`,
    /// `missing_frames`, `repeated_frames`, `early_frames`, `expired_frames`, `skipped_frames`,
    /// `foreign_packets` and `silences`. Counts that an honest client never raises:
    /// `malformed_packets`, `conflicting_frames`, `forbidden_inputs`, `excess_inputs`,
    /// `clamped_inputs` and `refused_presses`.
    #[func]
    fn get_stats(&self) -> VarDictionary {
        counters!(
            self.core.stats(),
            packets,
            presses,
            late_presses,
            expired_presses,
            missing_frames,
            repeated_frames,
            early_frames,
            silences,
            malformed_packets,
            conflicting_frames,
            forbidden_inputs,
            excess_inputs,
            clamped_inputs,
            refused_presses,
            skipped_frames,
            expired_frames,
            foreign_packets
        )
    }
}

impl ForgiveGate {
    fn action(&self, name: &StringName) -> Result<Action> {
        self.names.known(name).map(Action)
    }
}
