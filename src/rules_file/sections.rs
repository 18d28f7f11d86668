//! What each section of a rules file means.

use super::buttons::Buttons;
use super::cancels::{Targets, gather};
use super::mistakes::Mistakes;
use super::numbers::{Numbers, is_same_name};
use super::settings::{Config, Context, Layered};
use super::values::{Pair, Value, Word};
use crate::rules::intents::Cancels;
use crate::rules::patterns::{Binding, ButtonNames, MAX_BINDINGS, Units};
use crate::{Action, ActionConfig, ControlsConfig, IntentsConfig, JumpConfig, QueueConfig, Time};
use toml::de::DeTable;

/// The keys that stand above the first table, and then the tables.
const KEYS: [&str; 11] = [
    "buttons",
    "tags",
    "move_tags",
    "frame_rate",
    "groups",
    "jump",
    "intents",
    "controls",
    "defaults",
    "queues",
    "actions",
];

/// A file's rules for one object. What is not empty at the start is what the object has.
pub(crate) struct Contents<'a> {
    pub jump: Layered<JumpConfig>,
    pub intents: Layered<IntentsConfig>,
    pub controls: Layered<ControlsConfig>,
    pub action_numbers: Numbers<'a>,
    pub tag_numbers: Numbers<'a>,
    pub queue_numbers: Numbers<'a>,
    pub buttons: ButtonNames,
    /// Its `buttons` as it spells them.
    pub button_list: Vec<String>,
    pub queues: Vec<(u8, QueueConfig)>,
    pub actions: Vec<(Action, ActionConfig)>,
    pub cancels: Vec<(Action, Cancels)>,
    pub bindings: Vec<Binding>,
}

impl Contents<'_> {
    /// For an object that has nothing yet.
    pub fn new(units_per_second: Time) -> Self {
        let (rate, nothing) = (units_per_second, &Default::default());
        let numbers = |range| Numbers {
            numbering: Default::default(),
            range,
            named: &[],
            defined: Vec::new(),
        };
        Self {
            jump: Layered::under(JumpConfig::new(rate), nothing),
            intents: Layered::under(IntentsConfig::new(rate), nothing),
            controls: Layered::under(ControlsConfig::new(rate), nothing),
            action_numbers: numbers(0..=u8::MAX),
            tag_numbers: numbers(0..=63),
            queue_numbers: numbers(1..=u8::MAX),
            buttons: ButtonNames::default(),
            button_list: Vec::new(),
            queues: Vec::new(),
            actions: Vec::new(),
            cancels: Vec::new(),
            bindings: Vec::new(),
        }
    }
}

pub(super) fn read(document: &DeTable, contents: &mut Contents, mistakes: &mut Mistakes) {
    let mut sections = [None; KEYS.len()];
    for (word, value) in mistakes.pairs(document) {
        if let Some(index) = mistakes.one_of(&word, "key", KEYS.into_iter().zip(0..)) {
            sections[index] = Some(value);
        }
    }
    let [
        buttons,
        tags,
        move_tags,
        frame_rate,
        groups,
        jump,
        intents,
        controls,
        defaults,
        queues,
        actions,
    ] = sections;
    let [buttons, mut tags, mut of_moves] = [buttons, tags, move_tags].map(|value| {
        let names = value.map(|value| mistakes.strings(value));
        mistakes.distinct(names.unwrap_or_default(), |name| name)
    });
    // One past the limit is enough to be refused.
    of_moves.truncate(65);
    of_moves.retain(|name| !tags.iter().any(|tag| is_same_name(tag.text, name.text)));
    tags.append(&mut of_moves);
    let tags = mistakes.distinct(tags, |name| name);
    let mut named = |value, header| Option::map(value, |value| mistakes.table(value, header));
    let groups = named(groups, "groups").unwrap_or_default();
    let queues = named(queues, "queues.NAME").unwrap_or_default();
    let actions = named(actions, "actions.NAME").unwrap_or_default();

    contents.button_list = buttons.iter().map(|word| word.name().into()).collect();
    let mut buttons = Buttons::read(&buttons, mistakes);
    let full = "an intent buffer can have 64 tags";
    let bits = contents.tag_numbers.give(&mut tags.iter(), full, mistakes);
    let full = "an intent buffer can have 255 queues";
    let queue_ids = contents
        .queue_numbers
        .give(&mut queues.iter().map(|it| &it.0), full, mistakes);
    let full = "an intent buffer can have 256 actions";
    let action_ids =
        contents
            .action_numbers
            .give(&mut actions.iter().map(|it| &it.0), full, mistakes);
    let rate = contents.intents.config.units_per_second;
    let context = Context {
        units: Units {
            file_frame_rate: Some(read_frame_rate(frame_rate, mistakes)),
            ..Units::of_code(rate)
        },
        tags: numbered(tags.iter(), &bits),
        queues: numbered(queues.iter().map(|it| &it.0), &queue_ids),
    };

    let mut targets = Targets::new(&numbered(actions.iter().map(|it| &it.0), &action_ids));
    super::groups::read(&groups, &mut buttons, &mut targets, mistakes);

    context.layer(&mut contents.jump, jump, "jump", mistakes);
    context.layer(&mut contents.intents, intents, "intents", mistakes);
    if let Some(value) = move_tags {
        let tags = context.tags(value, mistakes);
        contents.intents.give("move_tags", tags.0 as i64);
    }
    context.layer(&mut contents.controls, controls, "controls", mistakes);
    contents.check_controls(controls, mistakes);
    for ((_, value), id) in queues.iter().zip(queue_ids) {
        let (mut config, pairs) = (
            QueueConfig::default(),
            keys(Some(value), "queues.NAME", mistakes),
        );
        context.set(&mut config, &pairs, &[], mistakes);
        contents.queues.extend(id.map(|id| (id, config)));
    }
    let (mut usual, pairs) = (
        ActionConfig::new(rate),
        keys(defaults, "defaults", mistakes),
    );
    context.set(&mut usual, &pairs, &["cancels"], mistakes);
    let usual_cancels = targets.usual_cancels(&pairs, &context, mistakes);
    for ((_, value), id) in actions.iter().zip(action_ids) {
        let (mut config, pairs) = (usual, keys(Some(value), "actions.NAME", mistakes));
        context.set(&mut config, &pairs, &["patterns", "cancels"], mistakes);
        let action = Action(id.unwrap_or_default());
        contents.actions.push((action, config));
        let own = targets.cancels(&pairs, &context, mistakes);
        let cancels = gather(own.as_deref(), &usual_cancels, config.length, mistakes);
        contents.cancels.push((action, cancels));
        let patterns = pairs
            .iter()
            .find(|pair| is_same_name(pair.0.text, "patterns"));
        for pattern in patterns
            .map(|it| mistakes.strings(it.1))
            .unwrap_or_default()
        {
            if contents.bindings.len() == MAX_BINDINGS {
                let full = "an intent buffer can have 256 patterns";
                mistakes.past_limit::<()>(pattern.span, full);
                break;
            }
            let (units, controls) = (context.units, contents.controls.config);
            let binding = buttons.bind(action, &pattern, units, controls, mistakes);
            contents.bindings.extend(binding);
        }
    }
    contents.buttons = buttons.names;
}

fn numbered<'a>(
    names: impl Iterator<Item = &'a Word<'a>>,
    ids: &[Option<u8>],
) -> Vec<(&'a str, u8)> {
    let all = names.zip(ids);
    all.filter_map(|(word, id)| Some((word.name(), (*id)?)))
        .collect()
}

fn read_frame_rate(value: Option<&Value>, mistakes: &mut Mistakes) -> u32 {
    let rate = value.and_then(|value| match mistakes.whole_number(value)? {
        rate @ 1..=1000 => Some(rate as u32),
        _ => mistakes.add(value.span(), || "frame_rate must be from 1 to 1000".into()),
    });
    rate.unwrap_or(Units::USUAL_FRAME_RATE)
}

/// The pairs of a table of settings, without those that do not belong in any.
fn keys<'a>(value: Option<&'a Value<'a>>, header: &str, mistakes: &mut Mistakes) -> Vec<Pair<'a>> {
    let mut pairs = value
        .map(|value| mistakes.table(value, header))
        .unwrap_or_default();
    pairs.retain(|(word, _)| {
        let is_it = |key: &&str| is_same_name(key, word.text);
        let advice = match KEYS[..4].iter().copied().find(is_it) {
            Some(key) => format!("move {key} to the top of the file, above the first [table]"),
            None if is_it(&"units_per_second") => "the game sets its clock; remove this".into(),
            None => return true,
        };
        mistakes.add::<()>(word.span.clone(), || advice).is_some()
    });
    pairs
}

impl Context<'_> {
    fn layer(
        &self,
        layered: &mut Layered<impl Config>,
        value: Option<&Value>,
        header: &str,
        mistakes: &mut Mistakes,
    ) {
        let pairs = keys(value, header, mistakes);
        layered.overridden = self.set(&mut layered.config, &pairs, &[], mistakes);
    }
}

impl Contents<'_> {
    /// Checks the settings that depend on each other.
    fn check_controls(&self, table: Option<&Value>, mistakes: &mut Mistakes) {
        if let Err(error) = self.controls.config.check() {
            let pairs = table
                .and_then(|table| table.get_ref().as_table())
                .into_iter()
                .flatten();
            let mut keys = pairs.map(|pair| pair.0);
            let key = keys.find(|key| error.cause().contains(key.get_ref().as_ref()));
            let span = key.map(|key| key.span()).or(table.map(Value::span));
            mistakes.add::<()>(span.unwrap_or_default(), || format!("{error}; change it"));
        }
    }
}
