//! Plays an object for a while, damages its snapshot or replaces it, loads that, and plays on.

#![no_main]

use forgive::{
    Action, ActionConfig, Coyote, CoyoteConfig, Error, InputSample, Intents, IntentsConfig, Jump,
    JumpConfig, Load, QueueConfig, Reason, Tags, Time,
};
use forgive_fuzz::{sealed, without_allocating};
use libfuzzer_sys::arbitrary::{Result, Unstructured};

/// One call, chosen by `kind`, with arguments that the object should accept.
#[derive(Clone, Copy)]
struct Call {
    kind: u8,
    number: u8,
    now: Time,
    /// A stamp or a deadline, on either side of `now`.
    at: Time,
}

impl Call {
    fn on(self) -> bool {
        self.number & 1 == 1
    }
}

trait Object {
    fn call(&mut self, call: Call) -> forgive::Result<()>;
    fn snapshot(&self) -> Vec<u8>;
    fn restore(&mut self, bytes: &[u8], why: Load) -> forgive::Result<()>;
}

macro_rules! snapshots {
    () => {
        fn snapshot(&self) -> Vec<u8> {
            let mut bytes = vec![0; self.max_save_size()];
            let size = self.save(&mut bytes).unwrap();
            bytes.truncate(size);
            bytes
        }

        fn restore(&mut self, bytes: &[u8], why: Load) -> forgive::Result<()> {
            without_allocating(|| self.load(bytes, why))
        }
    };
}

/// The calls that a jump and a coyote tracker share.
macro_rules! ground_call {
    ($object:ident, $call:ident) => {{
        let Call {
            number, now, at, ..
        } = $call;
        match $call.kind % 8 {
            0 => $object.set_grounded($call.on(), now),
            1 => $object.on_landed(now),
            2 => $object.on_left_ground(now),
            3 => $object.set_platform_velocity([number.into(); 3], now),
            4 => $object.grant(now),
            5 => $object.revoke(now),
            6 => $object.freeze_until(at.max(now), now),
            _ => $object.try_consume(now).map(|_| _ = $object.state()),
        }
    }};
}

impl Object for Coyote {
    snapshots!();

    fn call(&mut self, call: Call) -> forgive::Result<()> {
        ground_call!(self, call)
    }
}

impl Object for Jump {
    snapshots!();

    fn call(&mut self, call: Call) -> forgive::Result<()> {
        match call.kind % 16 {
            8 | 9 => self.request(call.at),
            10 => self.release(call.at),
            11 => self.set_wall(i32::from(call.number % 3) - 1, call.now)?,
            12 => self.set_blocked(call.on(), call.now)?,
            13 => self.set_landing_soon(call.on(), call.now)?,
            14 => self.clear(Reason::Game, call.now)?,
            15 if call.kind < 128 => self.set_button(call.on(), call.at),
            _ => ground_call!(self, call)?,
        }
        Ok(())
    }
}

impl Object for Intents {
    snapshots!();

    fn call(&mut self, call: Call) -> forgive::Result<()> {
        let Call {
            number, now, at, ..
        } = call;
        let (action, tags) = (Action(number % 4), Tags(u64::from(number >> 4)));
        let id = self.pending().last().map_or(0, |intent| intent.id);
        match call.kind % 20 {
            0 | 1 => self.request(action, None, at)?,
            2 => self.release(action, at)?,
            3 => self.set_tags(tags, call.on(), now)?,
            4 => self.set_tags_until(tags, at.max(now), now)?,
            5 => self.freeze_until(at.max(now), now)?,
            6 => self.cancel(action, Reason::Game, now)?,
            7 => _ = self.try_consume(action, now)?,
            8 => _ = self.try_consume_next(now)?,
            9 => _ = self.begin(id, now)?,
            10 if call.on() => _ = self.commit(id),
            10 => _ = self.abort(id),
            11 => _ = self.ready(now)?.count(),
            _ => feed(self, call)?,
        }
        self.next_change();
        Ok(())
    }
}

fn feed(intents: &mut Intents, call: Call) -> forgive::Result<()> {
    let sample = InputSample {
        down: u32::from(call.number).rotate_right(4),
        pressed: u32::from(call.kind >> 6) * u32::from(call.kind & 1),
        x: call.at.wrapping_sub(call.now) as i32 * 5,
        y: 0,
        facing_left: call.kind & 2 != 0,
        player_time: (call.kind & 4 != 0).then_some(call.at),
    };
    intents.feed(&sample, call.now)?;
    for action in 0..4 {
        _ = intents.explain_pattern(Action(action), usize::from(call.number % 2));
    }
    Ok(())
}

fn jump() -> Jump {
    let mut config = JumpConfig::new(60);
    (config.air_jumps, config.wall_jumps) = (1, 2);
    (config.hold_limit, config.trace_capacity) = (15, 4);
    Jump::new(config).unwrap()
}

fn intents(patterns: usize) -> Intents {
    let mut config = IntentsConfig::new(60);
    (config.tags_run_in_freeze, config.trace_capacity) = (Tags(1), 4);
    let mut intents = Intents::new(config).unwrap();
    let mut queue = QueueConfig::default();
    (queue.depth, queue.in_order) = (3, true);
    intents.define_queue(1, queue).unwrap();
    for id in 0..4 {
        let mut action = ActionConfig::new(60);
        (action.depth, action.queue) = (2, id / 2);
        (action.hold_limit, action.runs_in_freeze) = (Time::from(id) * 5, id == 1);
        (action.blocked_by, action.dropped_by) = (Tags(1 << (id % 2)), Tags(4 << (id % 2)));
        action.drop_on_release = id == 2;
        intents.define(Action(id), action).unwrap();
    }
    let all = [
        "#0",
        "#0+#1",
        "26#1 wait",
        "[#2:3] repeat=2",
        "[4:2]6",
        "<#0>]#1[",
        "66",
        "[2:2]",
    ];
    for (id, pattern) in (0..4).cycle().zip(&all[..patterns]) {
        intents.bind(Action(id), pattern).unwrap();
    }
    intents
}

/// Plays on from the object's own clock. Whatever state that reaches must save and load.
fn play(object: &mut dyn Object, data: &mut Unstructured) -> Result<()> {
    let (_kind, _version, mut now): (u8, u8, Time) =
        postcard::from_bytes(&object.snapshot()).unwrap();
    for _ in 0..data.int_in_range(0..=20)? {
        let [kind, number, wait, offset]: [u8; 4] = data.arbitrary()?;
        now = now.saturating_add(if wait == 255 {
            1 << 62
        } else {
            (wait % 8).into()
        });
        let at = now.saturating_add((offset as i8 / 8).into());
        let call = Call {
            kind,
            number,
            now,
            at,
        };
        without_allocating(|| object.call(call)).unwrap();
    }
    let bytes = object.snapshot();
    object.restore(&bytes, Load::Restore).unwrap();
    assert_eq!(object.snapshot(), bytes);
    Ok(())
}

fn run(data: &mut Unstructured) -> Result<()> {
    let object: &mut dyn Object = match data.int_in_range(0..=2)? {
        0 => &mut jump(),
        1 => &mut intents(*data.choose(&[0, 2, 8])?),
        _ => &mut Coyote::new(CoyoteConfig::new(60)).unwrap(),
    };
    play(object, data)?;
    let before = object.snapshot();
    let mut body = before[..before.len() - 8].to_vec();
    for _ in 0..data.int_in_range(0..=4)? {
        let start = data.int_in_range(0..=body.len())?;
        let end = data.int_in_range(start..=body.len())?;
        let size = data.int_in_range(0..=255)?;
        body.splice(start..end, data.bytes(size)?.iter().copied());
    }
    // With no valid checksum, unless the fuzzer has copied one.
    if object.restore(&body, Load::Restore).is_ok() {
        return Ok(());
    }
    let why = *data.choose(&[Load::Restore, Load::Replay])?;
    match object.restore(&sealed(&body), why) {
        Ok(()) => play(object, data)?,
        Err(error) => {
            assert!(matches!(error, Error::Malformed(_)));
            assert_eq!(object.snapshot(), before);
        }
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = run(&mut Unstructured::new(data));
});
