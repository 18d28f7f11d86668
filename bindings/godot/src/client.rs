//! `ForgiveClient` and its steps.

use crate::class::{object, record};
use crate::complaints::Complaints;
use crate::constants::Forgive;
use crate::convert::{bytes, narrow, physics_rate};
use crate::inputs::ForgiveFrameInputs;
use crate::name_list::NameList;
use crate::names::Names;
use crate::refusal::{Refusal, Result};
use crate::timed::counters;
use forgive::{Action, Client, ClientConfig, Step};
use godot::global::Error as Code;
use godot::prelude::*;
use std::sync::Arc;

object! {
    /// The client's end of a predicted game. It keeps in step with a [ForgiveGate], and accounts
    /// for every press.
    ///
    /// Set [member actions], and give it input whenever that comes. On each frame, pass it the
    /// server's updates with [method receive], do the steps from [method next], and send what
    /// [method encode] gives. Each `now_us` is [method Time.get_ticks_usec].
    ///
    /// A refused call changes nothing, and each cause is printed only once.
    ForgiveClient(Client, ClientConfig::new(physics_rate())) {
        #[init(val = Arc::new(Names::no_actions()))]
        names: Arc<Names>,
        complaints: Complaints,
        /// The actions, up to 256. Give [member ForgiveGate.actions] the same list.
        #[var(get = _get_actions, set = _set_actions)]
        actions: PhantomVar<NameList>,
    }
    settings {
        // BEGIN GENERATED godot client settings
        /// A packet is due every this many frames, or sooner if the gate's `max_ahead` is less than
        /// 4 above it. From 1 to 32.
        send_interval: i64,
        /// How many frames pass between an input and the step that has it. Each is one frame fewer
        /// to predict. At most 32.
        input_delay: i64,
        /// The most bytes in a packet. The gate's `max_packet_size` counts if it is lower. From 16
        /// to 65536.
        packet_size: i64,
        // END GENERATED
    }

    #[func]
    fn _get_actions(&self) -> NameList {
        self.names.to_property()
    }

    #[func]
    fn _set_actions(&mut self, list: NameList) {
        self.names.declare(&list, |_| Ok(()));
    }
}

#[godot_api(secondary)]
impl ForgiveClient {
    /// A client for a server that simulates [param frames_per_second]. `new()` takes the
    /// physics rate. It takes room for states of [param state_size] bytes at once, and more as they
    /// need it.
    #[func]
    fn create(
        frames_per_second: i64,
        #[opt(default = 256)] state_size: i64,
    ) -> Result<Option<Gd<Self>>> {
        let mut config = ClientConfig::new(narrow(frames_per_second)?);
        config.state_size = narrow(state_size)?;
        Ok(Some(Self::with_core(Client::new(config)?)))
    }

    /// Gives a button's level. Only a change is a press or a release, and a tap between two frames
    /// is kept.
    #[func]
    fn set_button(&mut self, action: StringName, down: bool) -> Code {
        self.give(&action, |core, action| core.set_button(action, down))
    }

    /// Gives the values of a stick. The last before a frame count. See
    /// [method Forgive.value_from_float].
    #[func]
    fn set_values(&mut self, action: StringName, values: Vector4i) -> Code {
        self.give(&action, |core, action| {
            core.set_values(action, values.to_array())
        })
    }

    /// Gives the values of an aim or a weapon slot, which outlast a silence and
    /// [method release_all].
    #[func]
    fn set_absolute(&mut self, action: StringName, values: Vector4i) -> Code {
        self.give(&action, |core, action| {
            core.set_absolute(action, values.to_array())
        })
    }

    /// Adds to the next frame's values, as a mouse does.
    #[func]
    fn add_delta(&mut self, action: StringName, values: Vector4i) -> Code {
        self.give(&action, |core, action| {
            core.add_delta(action, values.to_array())
        })
    }

    /// Releases every button and centres every stick, for a lost focus or an unplugged pad.
    #[func]
    fn release_all(&mut self) {
        self.core.release_all();
    }

    /// Takes an update from [method ForgiveGate.encode_update]. The first one joins the game. One
    /// that is repeated or overtaken does no harm.
    #[func]
    fn receive(&mut self, update: PackedByteArray, now_us: i64) -> Code {
        let result = self.core.receive(update.as_slice(), now_us);
        self.complaints
            .code(result.map(drop).map_err(Refusal::from))
    }

    /// The next step, or null if the game is up to date. Call it until then, with the same
    /// [param now_us].
    #[func]
    fn next(&mut self, now_us: i64) -> Option<Gd<ForgiveStep>> {
        let copy = |state: Option<&[u8]>| state.unwrap_or_default().into();
        let step = match self.core.next(now_us)? {
            Step::Load { frame } => ForgiveStep {
                kind: Forgive::STEP_LOAD,
                frame: frame.0.into(),
                replay: false,
                inputs: None,
                server_state: copy(self.core.server_state()),
                prediction: copy(self.core.prediction()),
            },
            Step::Simulate { frame, replay } => ForgiveStep {
                kind: Forgive::STEP_SIMULATE,
                frame: frame.0.into(),
                replay,
                inputs: Some(ForgiveFrameInputs::wrap(&self.core.inputs(), &self.names)),
                server_state: copy(None),
                prediction: copy(None),
            },
            _ => return None,
        };
        Some(Gd::from_object(step))
    }

    /// Keeps [param state] as the prediction after the frame that the step simulated. States are
    /// compared byte by byte.
    #[func]
    fn record(&mut self, state: PackedByteArray) -> Code {
        let result = self.core.record(state.as_slice());
        self.complaints.code(result.map_err(Refusal::from))
    }

    /// Calls off a load step and its replay, because [member ForgiveStep.prediction] is near enough
    /// to the server's state by the game's own measure.
    #[func]
    fn keep_prediction(&mut self) -> Code {
        let result = self.core.keep_prediction();
        self.complaints.code(result.map_err(Refusal::from))
    }

    /// A packet for [method ForgiveGate.receive], or an empty array if none is due. Call it after
    /// the steps.
    #[func]
    fn encode(&mut self, now_us: i64) -> PackedByteArray {
        let packet = bytes(self.core.config().packet_size as usize, |packet| {
            Ok(self.core.encode(now_us, packet)?.unwrap_or(0))
        });
        self.complaints.answer(packet)
    }

    /// Makes it as new, for another connection. The settings stay.
    #[func]
    fn reset(&mut self) {
        self.core.reset();
    }

    /// The ledger. Of the `presses` that the client took, the server has run `on_time_presses` on
    /// their own frame and `late_presses` on a later one, and will never run `lost_presses`. Those
    /// are `missing_presses` that never arrived, `expired_presses` that arrived too late, and
    /// `refused_presses`. It also has `refused_inputs` of any sort, the count of `corrections`, and
    /// `round_trip_us`.
    #[func]
    fn get_stats(&self) -> VarDictionary {
        counters!(
            self.core.stats(),
            presses,
            on_time_presses,
            late_presses,
            lost_presses,
            missing_presses,
            expired_presses,
            refused_presses,
            refused_inputs,
            corrections,
            round_trip_us
        )
    }
}

impl ForgiveClient {
    fn give(
        &mut self,
        name: &StringName,
        input: impl FnOnce(&mut Client, Action) -> forgive::Result<()>,
    ) -> Code {
        let action = self.names.known(name).map(Action);
        let result = action.and_then(|action| Ok(input(&mut self.core, action)?));
        self.complaints.code(result)
    }
}

record! {
    /// One thing for a predicted game to do. See [method ForgiveClient.next].
    ForgiveStep {
        /// [constant Forgive.STEP_LOAD] or [constant Forgive.STEP_SIMULATE].
        kind: i64,
        /// The frame to simulate, or the one after which the state to load was saved.
        frame: i64,
        /// Whether the frame was simulated before with the same inputs, so that its sounds have
        /// played.
        replay: bool,
        /// The inputs to simulate with. It is null for a load.
        inputs: Option<Gd<ForgiveFrameInputs>>,
        /// The server's state, for a load.
        server_state: PackedByteArray,
        /// For a load, what was recorded for the same frame. It is empty if nothing was.
        prediction: PackedByteArray,
    }
}
