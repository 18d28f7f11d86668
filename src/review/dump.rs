//! Lists all that a capture, a snapshot, a player, a recording or a datagram holds.

use super::ObjectKind;
use super::objects::{Reviewed, for_kind};
use crate::capture::{Decoder, File, Item, MAGIC, Part, Setup};
use crate::net::update::Update;
use crate::packet::{Decoder as PacketDecoder, Envelope};
use crate::watch::Record;

use crate::object::player;
use crate::object::read_span;
use crate::rules::patterns::text_of;
use crate::settings::{Fields, Settings, Unpacker, Visitor, unpack};
use crate::snapshot::{Dump, Reader};
use crate::{
    Action, ActionConfig, ActionKind, Cancel, ControlsConfig, CoyoteConfig, Error, History,
    HistoryConfig, Input, InputState, IntentsConfig, JumpConfig, QueueConfig, Result, Tags, Time,
};
use serde::{Serialize, Serializer};

/// Shows `out` each record of a capture, a snapshot, a recording, a packet or an update. It does
/// not replay a capture.
///
/// The records are for people and their scripts to read. Later releases may change them.
pub fn dump(bytes: &[u8], out: &mut impl Dump) -> Result<()> {
    match bytes {
        [] => Err(Error::Malformed("it is empty")),
        [b'F', b'G', b'V', b'R', ..] => recording(bytes, out),
        _ if bytes.iter().zip(MAGIC).all(|(&found, byte)| found == byte) => {
            let file = File::open(bytes)?;
            for part in &file.parts {
                for_kind!(ObjectKind::of(part.kind)?, capture(part, out))?;
            }
            for (time, action, text) in file.notes {
                let fields = action.map(|name| ("action", name)).into_iter();
                out.record(
                    "note",
                    Some(time),
                    &Named(fields.chain([("text", text)]).collect()),
                );
            }
            Ok(())
        }
        // Text can begin with the same letters, but has no such second byte.
        [kind, 0..b'\t', ..] if ObjectKind::of(*kind).is_ok() => {
            for_kind!(ObjectKind::of(*kind)?, snapshot(bytes, true, out))
        }
        [player::KIND, 0..b'\t', ..] => {
            let [own, jump, intents] = player::open(bytes)?;
            out.record("player", None, &Named([("size", own.len())].into()));
            for body in [jump, intents].into_iter().filter(|body| !body.is_empty()) {
                for_kind!(ObjectKind::of(body[0])?, snapshot(body, false, out))?;
            }
            Ok(())
        }
        _ if Envelope::may_be(bytes) => datagram(bytes, out),
        _ => Err(Error::Malformed(
            "not a capture, a snapshot, a recording, a packet or an update that this release knows",
        )),
    }
}

#[derive(Serialize)]
struct Header {
    object: &'static str,
    version: u8,
}

fn header(kind: u8, version: u8) -> Result<Header> {
    let object = match ObjectKind::of(kind)? {
        ObjectKind::Jump => "jump",
        ObjectKind::Intents => "intents",
        ObjectKind::Coyote => "coyote",
    };
    Ok(Header { object, version })
}

fn snapshot<T: Reviewed>(bytes: &[u8], is_sealed: bool, out: &mut impl Dump) -> Result<()> {
    let input = if is_sealed {
        Reader::open::<T>(bytes)
    } else {
        Reader::unsealed::<T>(bytes)
    }?;
    out.record(
        "snapshot",
        Some(input.now()),
        &header(T::KIND, input.version())?,
    );
    T::dump_state(input, out)
}

fn capture<T: Reviewed>(file: &Part, out: &mut impl Dump) -> Result<()> {
    #[derive(Serialize)]
    struct Name<'a> {
        id: u8,
        name: &'a str,
    }
    out.record("capture", None, &header(file.kind, file.version)?);
    if !file.label.is_empty() {
        out.record("label", None, &Named([("text", file.label)].into()));
    }
    for (what, list) in [
        ("name_action", &file.names.actions),
        ("name_tag", &file.names.tags),
    ] {
        for (id, name) in list.all() {
            out.record(what, None, &Name { id: *id, name });
        }
    }
    for block in file.blocks() {
        let block = block?;
        out.record(
            "block",
            None,
            &Named([("answers", format!("{:016x}", block.answers).as_str())].into()),
        );
        let mut tokens = Decoder::<T::Call>::new(block.tokens);
        while let Some(item) = tokens.item()? {
            match item {
                Item::Call(call, time) => out.record("call", Some(time), &call),
                Item::Setup(setup) => dump_setup::<T>(file.migrate(setup), block.state, out)?,
                Item::Record(record) => dump_record(record, out),
            }
        }
    }
    if file.is_destroyed {
        out.record("destroy", None, &());
    }
    Ok(())
}

fn dump_record(record: Record, out: &mut impl Dump) {
    let (what, time, fields) = match record {
        Record::Ended {
            action,
            stamp,
            time,
            why,
        } => {
            let mut fields = vec![("action", action.0.into()), ("stamp", stamp)];
            fields.extend(
                why.iter()
                    .flat_map(|why| [("cause", why.cause as i64), ("by", why.by)]),
            );
            (why.map_or("used", |_| "lost"), Some(time), fields)
        }
        Record::NearMiss { action, stamp, by } => (
            "near_miss",
            None,
            vec![("action", action.0.into()), ("stamp", stamp), ("by", by)],
        ),
        Record::Undone(count) => ("undone", None, vec![("count", count)]),
    };
    out.record(what, time, &Named(fields));
}

/// Values by name, in order.
struct Named<T>(Vec<(&'static str, T)>);

impl<T: Serialize> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl<T: crate::settings::Number> Visitor<T> for Named<i64> {
    fn visit(&mut self, name: &'static str, value: &mut T) {
        self.0.push((name, value.to_number()));
    }
}

/// The settings of a config, after the action or the queue that they are `of`.
fn named<'a, T>(of: Option<(&'static str, u8)>, settings: &'a [u8]) -> Result<Named<i64>>
where
    T: Settings + Fields<Unpacker<'a>> + Fields<Named<i64>>,
{
    let mut named = Named(Vec::from_iter(of.map(|(name, id)| (name, id.into()))));
    unpack::<T>(settings)?.visit_each(&mut named);
    Ok(named)
}

fn dump_setup<T: Reviewed>(setup: Setup, state: &[u8], out: &mut impl Dump) -> Result<()> {
    #[derive(Serialize)]
    struct AddCancel {
        from: u8,
        into: u8,
        start: Time,
        end: Option<Time>,
        needs: u64,
    }
    #[derive(Serialize)]
    struct Bind<'a> {
        action: u8,
        pattern: &'a str,
    }
    let (what, fields) = match setup {
        Setup::Start => {
            let input = Reader::unsealed::<T>(state)?;
            out.record("start", Some(input.now()), &());
            return T::dump_state(input, out);
        }
        Setup::Load {
            is_replay,
            snapshot,
        } => {
            let now = Reader::unsealed::<T>(snapshot)?.now();
            out.record("load", Some(now), &Named([("replay", is_replay)].into()));
            return Ok(());
        }
        Setup::Bind { action, source } => {
            out.record(
                "bind",
                None,
                &Bind {
                    action,
                    pattern: text_of(source),
                },
            );
            return Ok(());
        }
        Setup::Replace { setups } => {
            out.record("replace", None, &());
            return Setup::list(setups).try_for_each(|setup| match setup? {
                Setup::Replace { .. } => Err(crate::error::DAMAGED),
                setup => dump_setup::<T>(setup, &[], out),
            });
        }
        Setup::AddCancels { from, span } => {
            let (
                Cancel {
                    start,
                    end,
                    needs: Tags(needs),
                },
                all,
            ) = read_span(span)?;
            for into in all {
                out.record(
                    "add_cancel",
                    None,
                    &AddCancel {
                        from,
                        into,
                        start,
                        end,
                        needs,
                    },
                );
            }
            return Ok(());
        }
        Setup::Align { offset } => ("align", Named([("offset", offset)].into())),
        Setup::RemoveCancels { from } => ("remove_cancels", Named([("from", from.into())].into())),
        Setup::Removed { action, .. } => ("removed", Named([("action", action.into())].into())),
        Setup::Unbind { action } => ("unbind", Named([("action", action.into())].into())),
        Setup::Configure { settings } => (
            "configure",
            match ObjectKind::of(T::KIND)? {
                ObjectKind::Jump => named::<JumpConfig>(None, settings)?,
                ObjectKind::Intents => named::<IntentsConfig>(None, settings)?,
                ObjectKind::Coyote => named::<CoyoteConfig>(None, settings)?,
            },
        ),
        Setup::Define { action, settings } => (
            "define",
            named::<ActionConfig>(Some(("action", action)), settings)?,
        ),
        Setup::DefineQueue { queue, settings } => (
            "define_queue",
            named::<QueueConfig>(Some(("queue", queue)), settings)?,
        ),
        Setup::SetControls { settings } => {
            ("set_controls", named::<ControlsConfig>(None, settings)?)
        }
    };
    out.record(what, None, &fields);
    Ok(())
}

/// `what` is "input", or "level" for what was in force before the first input.
fn dump_input(what: &str, input: Input, out: &mut impl Dump) {
    #[derive(Serialize)]
    struct Fields {
        action: u8,
        state: &'static str,
        value: [i32; 4],
    }
    let state = match input.state {
        InputState::Pressed => "pressed",
        InputState::Held => "held",
        InputState::Released => "released",
        InputState::Moved => "moved",
    };
    let frame = (what == "input").then_some(Time::from(input.frame.0));
    out.record(
        what,
        frame,
        &Fields {
            action: input.action.0,
            state,
            value: input.value,
        },
    );
}

fn recording(bytes: &[u8], out: &mut impl Dump) -> Result<()> {
    let mut history = History::new(HistoryConfig::default())?;
    history.load(bytes)?;
    let (version, inputs) = (bytes[4].into(), history.len());
    out.record(
        "recording",
        None,
        &Named([("version", version), ("inputs", inputs)].into()),
    );
    for action in (0..=u8::MAX).map(Action) {
        #[derive(Serialize)]
        struct Listed<'a> {
            action: u8,
            kind: &'static str,
            name: Option<&'a str>,
        }

        let (kind, name) = (history.kind(action), history.action_name(action));
        if kind != ActionKind::Button || name.is_some() {
            let kind = ["button", "absolute", "delta"][kind as usize];
            out.record(
                "action",
                None,
                &Listed {
                    action: action.0,
                    kind,
                    name,
                },
            );
        }
    }
    history
        .start_levels()
        .for_each(|level| dump_input("level", level, out));
    history
        .inputs()
        .for_each(|input| dump_input("input", input, out));
    if let Some(end) = history.end() {
        out.record("end", Some(end.0.into()), &());
    }
    Ok(())
}

fn datagram(bytes: &[u8], out: &mut impl Dump) -> Result<()> {
    match Envelope::open(bytes)? {
        (Envelope::Update(_), _) => {
            let (_, update, state) = Update::read(bytes)?;
            out.record("update", Some(update.simulated.into()), &update);
            out.record("state", None, &Named([("size", state.len())].into()));
        }
        (Envelope::Join(_), _) => out.record("join", None, &()),
        (_, body) => packet(body, out)?,
    }
    Ok(())
}

fn packet(body: &[u8], out: &mut impl Dump) -> Result<()> {
    PacketDecoder::open(body, |packet| {
        packet.check_rest()?;
        let (first, frames) = (packet.first, packet.frames);
        let fields = Named([("frames", frames)].into());
        out.record("packet", Some(first.0.into()), &fields);
        packet
            .levels(first)
            .for_each(|level| dump_input("level", level, out));
        for index in 0..frames {
            packet.frame(first + index, |input| dump_input("input", input, out))?;
        }
        Ok(())
    })
}
