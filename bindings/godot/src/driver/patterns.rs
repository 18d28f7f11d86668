//! Binds a node's patterns, whose buttons are the names of inputs.

use super::ForgiveDriver;
use super::clock::UNITS_PER_SECOND;
use crate::convert::name;
use crate::inputs::ForgiveFrameInputs;
use crate::intents::ForgiveIntents;
use crate::refusal::Result;
use forgive::{Action, Error, Intents, IntentsConfig, PatternErrorKind, names_in_pattern};
use godot::prelude::*;

const MAX_BUTTONS: usize = 28;

#[derive(Default)]
pub struct Bound {
    /// By bit. It only grows, as the core cannot forget a name, unless a rules file replaces it.
    buttons: Vec<String>,
    patterns: Vec<(Action, String)>,
    /// The other actions whose inputs are among the buttons, with their bits.
    plain: Vec<(Action, usize)>,
}

/// Where a pattern is wrong, in bytes, and how to fix it.
type Fault = (usize, String);

/// Checks `text` on a buffer that is thrown away, and adds its buttons to `buttons`.
fn check(
    text: &str,
    known: &[String],
    buttons: &mut Vec<String>,
    scratch: &mut Intents,
) -> std::result::Result<(), Fault> {
    if let Some(offset) = text.find('#') {
        return Err((offset, "write a button as its name in the Input Map".into()));
    }
    for (offset, name) in names_in_pattern(text, known) {
        let known_bit = buttons.iter().position(|button| button == name);
        let bit = known_bit.unwrap_or(buttons.len());
        if bit == MAX_BUTTONS {
            return Err((offset, "a node's patterns can name 28 buttons".into()));
        }
        let advice = |error| format!("a button's {error}; give it another in `input_overrides`");
        let named = scratch.name_buttons(name, 1 << bit);
        named.map_err(|error| (offset, advice(error)))?;
        buttons.extend(known_bit.is_none().then(|| name.to_owned()));
    }
    scratch.bind(Action(0), text).map_err(|error| {
        let Error::Pattern(mistake) = error else {
            return (0, error.to_string());
        };
        if mistake.kind() == PatternErrorKind::Name {
            let advice = "the Input Map has no such action. Write directions as numpad digits: \
                          236 for qcf or d,df,f";
            return (mistake.offset(), advice.into());
        }
        let text = mistake.to_string();
        let advice = text.split_once(": ").map_or("", |parts| parts.1);
        // The core's examples have buttons by number, which a node does not take.
        let mut advice = advice.replace(" or as #0 to #27", "");
        for (number, name) in [("#0", "A"), ("#1", "B"), ("#2", "C")] {
            advice = advice.replace(number, name);
        }
        (mistake.offset(), advice)
    })
}

/// The words in `text`, for a node whose buttons need no Input Map action.
fn words(text: &str) -> Vec<String> {
    let words = text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
    let words = words.map(|word| word.trim_start_matches(|it: char| !it.is_ascii_alphabetic()));
    words
        .filter(|it| !it.is_empty())
        .map(String::from)
        .collect()
}

/// The patterns that are right, and a message for each that is not. With no `known` names, any word
/// is a button.
fn sort_out(
    patterns: &AnyDictionary,
    known: &PackedStringArray,
    buttons: &mut Vec<String>,
) -> Result<(Vec<(StringName, String)>, PackedStringArray)> {
    let known: Vec<_> = known.as_slice().iter().map(GString::to_string).collect();
    let (mut right, mut faults) = (Vec::new(), PackedStringArray::new());
    let mut scratch = Intents::new(IntentsConfig::new(UNITS_PER_SECOND))?;
    for (action, texts) in patterns.iter_shared() {
        let action = name(&action)?;
        let texts: PackedStringArray = texts.try_to().unwrap_or_default();
        for text in texts.as_slice().iter().map(GString::to_string) {
            let own = known.is_empty().then(|| words(&text));
            match check(&text, own.as_ref().unwrap_or(&known), buttons, &mut scratch) {
                Ok(()) => right.push((action.clone(), text)),
                Err((offset, advice)) => {
                    let offset = text.char_indices().take_while(|at| at.0 < offset).count();
                    let text: String = text.chars().take(80).collect();
                    let place = format!("The pattern \"{text}\" of \"{action}\"");
                    faults.push(&format!("{place} is wrong at offset {offset}: {advice}."));
                }
            }
        }
    }
    Ok((right, faults))
}

impl Bound {
    fn bit(&self, input: &str) -> Option<usize> {
        self.buttons.iter().position(|button| button == input)
    }

    /// Binding forgets the input so far, so it does nothing if the patterns are the same.
    fn rebind(
        &mut self,
        object: &mut ForgiveIntents,
        patterns: Vec<(Action, String)>,
        plain: Vec<(Action, usize)>,
    ) -> Result {
        if (&patterns, &plain) == (&self.patterns, &self.plain) {
            return Ok(());
        }
        let old = self.patterns.drain(..).map(|it| it.0);
        for action in old.chain(self.plain.drain(..).map(|it| it.0)) {
            object.core.unbind(action)?;
        }
        for (bit, button) in self.buttons.iter().enumerate() {
            // An input that is here only for its debounce may have any name.
            _ = object.core.name_buttons(button, 1 << bit);
        }
        for (action, text) in patterns {
            object.core.bind(action, &text)?;
            self.patterns.push((action, text));
        }
        for (action, bit) in plain {
            object.core.share_button(action, bit as u32)?;
            self.plain.push((action, bit));
        }
        Ok(())
    }
}

#[godot_api(secondary)]
impl ForgiveDriver {
    /// `patterns` has the texts of each action that has any, and `known` the names of all inputs.
    #[func]
    fn _check_patterns(patterns: AnyDictionary, known: PackedStringArray) -> PackedStringArray {
        let sorted = sort_out(&patterns, &known, &mut Vec::new());
        sorted.map(|(_, faults)| faults).unwrap_or_default()
    }

    /// Binds those of the patterns that are right, and returns the inputs that they name. `plain`
    /// has the input of each other action.
    #[func]
    fn _bind_patterns(
        &mut self,
        patterns: AnyDictionary,
        plain: AnyDictionary,
        known: PackedStringArray,
    ) -> PackedStringArray {
        let result = self.intents().and_then(|part| {
            let (bound, object) = (&mut part.bound, &mut *part.object.bind_mut());
            let (mut list, mut sharing) = (Vec::new(), Vec::new());
            for (action, text) in sort_out(&patterns, &known, &mut bound.buttons)?.0 {
                list.push((object.action(&action)?, text));
            }
            for (action, input) in plain.iter_shared() {
                let (action, input) = (object.action(&name(&action)?)?, input.to_string());
                // Only a sample is debounced.
                let is_sampled = object.core.controls().debounce > 0;
                if is_sampled && bound.bit(&input).is_none() && bound.buttons.len() < MAX_BUTTONS {
                    bound.buttons.push(input.clone());
                }
                match bound.bit(&input) {
                    Some(bit) if is_sampled => list.push((action, format!("#{bit}"))),
                    bit => sharing.extend(bit.map(|bit| (action, bit))),
                }
            }
            part.pad.is_on = !list.is_empty();
            bound.rebind(object, list, sharing)?;
            let used = object.core.pattern_controls();
            let named = (0..)
                .zip(&bound.buttons)
                .filter(|(bit, _)| used >> bit & 1 != 0);
            Ok(named.map(|(_, input)| GString::from(input)).collect())
        });
        self.complaints.answer(result)
    }

    /// Takes the buttons of the rules file, under the names that the node has for them.
    #[func]
    fn _bind_file(&mut self, known: PackedStringArray) -> PackedStringArray {
        let Ok(part) = self.intents() else {
            return PackedStringArray::new();
        };
        let (object, known) = (part.object.bind(), known.as_slice());
        let spell = |name: &String| {
            let all = || known.iter().map(GString::to_string);
            let same = all().find(|it| it == name);
            let same = same.or_else(|| all().find(|it| forgive::is_same_name(it, name)));
            same.unwrap_or_else(|| name.clone())
        };
        let buttons = Vec::from_iter(object.core.button_list().iter().map(spell));
        if !buttons.starts_with(&part.bound.buttons) {
            part.pad.forget_buttons();
        }
        (part.bound.buttons, part.pad.is_on) = (buttons, object.core.pattern_controls() != 0);
        part.bound.buttons.iter().map(GString::from).collect()
    }

    /// Keeps the patterns' part of a frame for the next tick.
    #[func]
    fn _feed_frame(&mut self, frame: Variant, stick: StringName) {
        let result = self.intents().and_then(|part| {
            let frame = ForgiveFrameInputs::of(&frame)?;
            let frame = frame.bind();
            let stick = (part.object.bind().core.controls().stick_action, stick);
            let buttons = (0..).zip(part.bound.buttons.iter().map(StringName::from));
            let pair = |(new, name)| Some((frame.find(&name).ok()??, Action(new)));
            let pairs = Vec::from_iter(buttons.chain([stick]).filter_map(pair));
            part.frame = part.pad.is_on.then(|| frame.copy.renumbered(&pairs).into());
            Ok(())
        });
        self.complaints.answer(result);
    }

    #[func]
    fn _press_button(&mut self, input: String, down: bool) {
        if let Ok(part) = self.intents()
            && let Some(bit) = part.bound.bit(&input)
        {
            part.pad.set_button(bit as u8, down);
        }
    }

    #[func]
    fn _set_stick(&mut self, stick: Vector2, opposed: u32) {
        let result = self
            .intents()
            .and_then(|part| part.pad.set_stick(stick, opposed));
        let result = result.map_err(|refusal| refusal.about("set_stick"));
        self.complaints.answer(result);
    }

    /// The direction of the last sample, as a numpad digit, or 0 if there is none.
    #[func]
    fn _get_direction(&mut self) -> i64 {
        self.intents().map_or(0, |part| part.pad.direction.into())
    }

    #[func]
    fn _is_facing_left(&mut self) -> bool {
        self.intents().is_ok_and(|part| part.pad.facing_left)
    }

    #[func]
    fn _face_left(&mut self, left: bool) {
        if let Ok(part) = self.intents() {
            part.pad.facing_left = left;
        }
    }

    #[func]
    fn _explain_pattern(&mut self, action: StringName, index: i64) -> GString {
        let part = self.intents();
        let result = part.and_then(|part| part.object.bind_mut().explain_pattern(action, index));
        self.complaints.answer(result)
    }
}
