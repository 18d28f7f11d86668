//! Reads a rules file. `docs/rules-file.md` has the format.
//!
//! `syntax` parses the TOML, and `values` takes its tables and lists apart. `sections` gives each
//! its meaning, with `settings` for the keys that come from a config's table, `buttons` for the
//! patterns and `cancels` for the moves. `numbers` turns names into numbers. Reading goes on after a mistake, and `mistakes`
//! collects them all.
//!
//! Nothing here changes an object. Like the parser, it allocates as the standard collections do.

mod buttons;
mod cancels;
mod groups;
mod mistakes;
mod numbers;
mod sections;
mod settings;
mod syntax;
mod values;

pub(crate) use mistakes::unknown_name;
pub use mistakes::{RulesError, RulesMistake};
pub(crate) use numbers::Numbering;
pub use numbers::is_same_name;
pub(crate) use sections::Contents;
pub(crate) use settings::{Layered, Overridden};

use std::cmp::Ordering;

/// Reads `bytes` into `contents`, which says what the file is read for.
pub(crate) fn read(bytes: &[u8], contents: &mut Contents) -> Result<(), RulesError> {
    let mut mistakes = mistakes::Mistakes::new(bytes);
    if let Some(document) = syntax::parse(bytes, &mut mistakes) {
        sections::read(&document, contents, &mut mistakes);
    }
    mistakes.finish()
}

/// `items` in the order that `compare` gives, and else in their own. It sorts indices, as each
/// type that is sorted directly adds about 10 KiB to the library.
fn sorted<T>(items: Vec<T>, compare: impl Fn(&T, &T) -> Ordering) -> Vec<T> {
    fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
        let mut indices = Vec::from_iter(0..count);
        indices.sort_unstable_by(|&one, &other| compare(one, other).then(one.cmp(&other)));
        indices
    }
    let order = order(items.len(), &|one, other| {
        compare(&items[one], &items[other])
    });
    let mut items = Vec::from_iter(items.into_iter().map(Some));
    Vec::from_iter(order.into_iter().filter_map(|index| items[index].take()))
}
