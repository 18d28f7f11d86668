//! Binds a node's patterns, whose buttons are the names of inputs.

use super::ForgiveDriver;
use super::clock::UNITS_PER_SECOND;
use crate::convert::name;
use crate::intents::ForgiveIntents;
use crate::refusal::Result;
use forgive::{Action, Error, Intents, IntentsConfig, PatternErrorKind, names_in_pattern};
use godot::prelude::*;

const MAX_BUTTONS: usize = 28;

#[derive(Default)]
pub struct Bound {
    /// By bit. It only grows, as the core cannot forget a name.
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

/// The patterns that are right, and a message for each that is not.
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
            match check(&text, &known, buttons, &mut scratch) {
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
            object.core.name_buttons(button, 1 << bit)?;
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
                if let Some(bit) = bound.bit(&input.to_string()) {
                    sharing.push((object.action(&name(&action)?)?, bit));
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

    #[func]
    fn _press_button(&mut self, input: String, down: bool) {
        if let Ok(part) = self.intents()
            && let Some(bit) = part.bound.bit(&input)
        {
            part.pad.set_button(bit as u8, down);
        }
    }

    #[func]
    fn _set_stick(&mut self, stick: Vector2) {
        let result = self.intents().and_then(|part| part.pad.set_stick(stick));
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
