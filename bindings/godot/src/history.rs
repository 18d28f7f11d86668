//! `ForgiveHistory`.

use crate::class::object;
use crate::convert::{bytes, narrow, to_frame};
use crate::inputs::{ForgiveFrameInputs, ForgiveInput};
use crate::name_list::NameList;
use crate::names::Names;
use crate::refusal::Result;
use forgive::{Action, History, HistoryConfig, Input};
use godot::prelude::*;
use std::sync::Arc;

object! {
    /// Inputs sorted by frame, for prediction, replay and recordings.
    ///
    /// Only the low 32 bits of a frame count, and frames compare across wrap-around. Values are
    /// integers, so that client and server simulate the same numbers.
    ForgiveHistory(History, HistoryConfig::default()) {
        #[init(val = Arc::new(Names::actions()))]
        names: Arc<Names>,
        /// The actions, up to 256. Packets hold only an action's place in this list, so set the
        /// same list wherever they are read. Once it is set, any other name is refused; until
        /// then, names are appended as they are first used.
        #[var(get = _get_actions, set = _set_actions)]
        actions: PhantomVar<NameList>,
    }
    settings {
        // BEGIN GENERATED godot history settings
        /// How many inputs it holds, in memory that it takes at once. With 0 it grows as needed, up
        /// to 16777216 inputs. At most 16777216.
        capacity: i64,
        /// Whether a full history evicts its oldest whole frames, instead of refusing the add. With
        /// no `capacity`, it is then full at 1024 inputs.
        evict: bool,
        /// The most bytes in a packet. From 16 to 65536.
        packet_size: i64,
        /// The most frames in a packet. From 1 to 1024.
        packet_frames: i64,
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
impl ForgiveHistory {
    /// Adds an input after the others of its frame. [param state] is [constant Forgive.PRESSED],
    /// [constant Forgive.HELD] or [constant Forgive.RELEASED]. A frame that was trimmed or sent is
    /// refused.
    #[func]
    fn add(
        &mut self,
        frame: i64,
        action: StringName,
        state: i64,
        #[opt(default = Vector4i::ZERO)] value: Vector4i,
    ) -> Result<()> {
        let known = self.names.find(&action)?;
        let number = known.map_or_else(|| self.names.next(&action), Ok)?;
        let state = narrow::<u32>(state)?.try_into()?;
        let input = Input::new(to_frame(frame), Action(number), state);
        self.core.add(input.with_value(value.to_array()))?;
        if known.is_none() {
            Arc::make_mut(&mut self.names).add(&action)?;
        }
        Ok(())
    }

    /// Sets an action's kind, which is one of the `KIND_*` constants of [Forgive]. A recording
    /// holds it, and a packet does not.
    #[func]
    fn set_kind(&mut self, action: StringName, kind: i64) -> Result<()> {
        let kind = narrow::<u32>(kind)?.try_into()?;
        self.names.find(&action)?;
        let number = Arc::make_mut(&mut self.names).add(&action)?;
        self.core.set_kind(Action(number), kind);
        Ok(())
    }

    /// Adds a release on [param frame] for each action that is not at rest after it, as for a lost
    /// focus. An action of [constant Forgive.KIND_ABSOLUTE] keeps its values.
    #[func]
    fn release_all(&mut self, frame: i64) -> Result<()> {
        Ok(self.core.release_all(to_frame(frame))?)
    }

    /// The inputs of [param frame] and of all later frames. See also [method evicted_since].
    #[func]
    fn since(&self, frame: i64) -> Array<Gd<ForgiveInput>> {
        ForgiveInput::list(self.core.since(to_frame(frame)), &self.names)
    }

    /// Whether eviction took inputs that [method since] would have given.
    #[func]
    fn evicted_since(&self, frame: i64) -> bool {
        self.core.evicted_since(to_frame(frame))
    }

    /// The inputs of one frame, which may have none, and each action's state on it.
    #[func]
    fn replay(&mut self, frame: i64) -> Gd<ForgiveFrameInputs> {
        ForgiveFrameInputs::wrap(&self.core.replay(to_frame(frame)), &self.names)
    }

    /// Trims the frames before [param frame]. What they left held stays so.
    #[func]
    fn clear_until(&mut self, frame: i64) {
        self.core.clear_until(to_frame(frame));
    }

    /// Forgets the inputs, what is held, the end, and what was trimmed or sent.
    #[func]
    fn clear(&mut self) {
        self.core.clear();
    }

    /// The earliest input in frame order, or null.
    #[func]
    fn first(&self) -> Option<Gd<ForgiveInput>> {
        Some(ForgiveInput::wrap(self.core.first()?, &self.names))
    }

    /// The latest input in frame order, or null.
    #[func]
    fn last(&self) -> Option<Gd<ForgiveInput>> {
        Some(ForgiveInput::wrap(self.core.last()?, &self.names))
    }

    /// How many inputs it holds.
    #[func]
    fn size(&self) -> i64 {
        self.core.len() as i64
    }

    /// A packet of the newest frames that fit, for [method ForgiveGate.receive]. Pass the frame
    /// after the gate's `received` as [param from]. Frames up to [param through] take no more
    /// input.
    #[func]
    fn encode(&mut self, from: i64, through: i64) -> Result<PackedByteArray> {
        bytes(self.core.config().packet_size as usize, |packet| {
            self.core.encode(to_frame(from), to_frame(through), packet)
        })
    }

    /// Notes that the run ended on [param frame].
    #[func]
    fn set_end(&mut self, frame: i64) {
        self.core.set_end(to_frame(frame));
    }

    /// The last frame of the run, which is never before the last input, or -1 if none was set or
    /// loaded.
    #[func]
    fn get_end(&self) -> i64 {
        self.core.end().map_or(-1, |end| end.0.into())
    }

    /// A recording, for a ghost or a bug report. It holds the actions' names and kinds too.
    #[func]
    fn save(&mut self) -> Result<PackedByteArray> {
        self.tell_names()?;
        bytes(self.core.save_size(), |bytes| self.core.save(bytes))
    }

    /// Replaces the contents with a recording. Its actions keep their names and kinds, and those
    /// that [member actions] lacks are appended to it.
    #[func]
    fn load(&mut self, bytes: PackedByteArray) -> Result<()> {
        self.tell_names()?;
        self.core.load(bytes.as_slice())?;
        let name_of = |number| self.core.action_name(Action(number));
        let last = (0..=u8::MAX).rfind(|&number| name_of(number).is_some());
        let numbers = last.into_iter().flat_map(|last| 0..=last);
        for number in numbers.skip(self.names.list().len()) {
            let name = name_of(number).map_or_else(|| self.names.name(number), StringName::from);
            Arc::make_mut(&mut self.names).add(&name)?;
        }
        Ok(())
    }
}

impl ForgiveHistory {
    fn tell_names(&mut self) -> Result<()> {
        // A name may have moved, and two actions cannot have it at once.
        for number in 0..=u8::MAX {
            self.core.name_action(Action(number), "")?;
        }
        for (number, name) in (0..=u8::MAX).zip(self.names.list()) {
            self.core.name_action(Action(number), &name.to_string())?;
        }
        Ok(())
    }
}
