//! The `[groups]` of a file. A group is of buttons or of actions, as its members are. If they are
//! both, so is it.

use super::buttons::Buttons;
use super::cancels::Targets;
use super::mistakes::Mistakes;
use super::values::Pair;
use crate::rules::patterns::ButtonNames;

const MAX_GROUPS: usize = 256;

pub(super) fn read<'a>(
    groups: &[Pair<'a>],
    buttons: &mut Buttons<'a>,
    targets: &mut Targets<'a>,
    mistakes: &mut Mistakes,
) {
    if let Some((extra, _)) = groups.get(MAX_GROUPS) {
        mistakes.past_limit::<()>(extra.span.clone(), "a file can have 256 groups");
    }
    for (name, value) in groups.iter().take(MAX_GROUPS) {
        if value
            .get_ref()
            .as_array()
            .is_some_and(|list| list.is_empty())
        {
            mistakes.add::<()>(value.span(), || {
                "a group needs at least one button or action".into()
            });
        }
        let members = mistakes.strings(value);
        let of_buttons = members.iter().filter(|it| buttons.has(it)).count();
        let of_actions = members.iter().filter(|it| targets.has(it)).count();
        let is_both = of_buttons == of_actions;
        let can_name_buttons = !buttons.has(name)
            && ButtonNames::default()
                .set(name.name().as_bytes(), 1)
                .is_ok();
        if of_actions > of_buttons || is_both && of_actions > 0 && !can_name_buttons {
            targets.add_group(name, &members, mistakes);
            continue;
        }
        buttons.add_group(name, &members, mistakes);
        if is_both && !targets.has(name) {
            // A member that is neither has been reported already.
            let is_sound = of_actions == members.len();
            targets.add_group(name, if is_sound { &members } else { &[] }, mistakes);
        }
    }
}
