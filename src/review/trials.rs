//! Replays each press alone under other windows.

use super::objects::{Reviewed, replay};
use super::presses::PressLog;
use super::{Capture, CapturedPress, Fate, Window};
use crate::capture::{Captured, Decoder, Item, Setup};
use crate::error::ensure;
use crate::object::Object;
use crate::{Action, Cause, Error, Result, Time};
use postcard::ser_flavors::ExtendFlavor;
use std::collections::BTreeSet;

/// An object to try things on, with the settings of the real run.
struct TrialObject<T: Reviewed> {
    object: Object<T>,
    log: PressLog,
    /// A trial has replayed a change of settings that the real run has not reached.
    is_ahead: bool,
}

/// Where a trial starts.
struct Start<'a, T: Reviewed> {
    real: &'a Object<T>,
    snapshot: &'a [u8],
    tokens: &'a Decoder<'a, T::Call>,
}

pub(super) fn run<T: Reviewed>(
    capture: &Capture,
    changes: &[(Window, Time)],
    each: &mut dyn FnMut(&CapturedPress, usize, bool),
) -> Result<()> {
    let known = BTreeSet::from_iter(capture.windows().iter().map(|known| known.0));
    for &(window, value) in changes {
        ensure(
            known.contains(&window),
            Error::Argument("window is not one of this capture's"),
        )?;
        ensure(value >= 0, Error::Argument("a window's value is negative"))?;
    }
    let is_request = |press: &&CapturedPress| !matches!(press.fate, Fate::Missed(..));
    let requests = Vec::from_iter(capture.presses().iter().filter(is_request));
    let (mut real, mut tokens, mut done) = (T::blank()?, Decoder::new(&capture.survivors), 0);
    let mut trial = TrialObject {
        object: T::blank()?,
        log: PressLog::default(),
        is_ahead: false,
    };
    let numbered = Vec::from_iter(changes.iter().copied().enumerate());
    let by_window = Vec::from_iter(numbered.chunk_by(|one, other| one.1.0 == other.1.0));
    let mut windows = Vec::new();
    for made_together in requests.chunk_by(|one, other| one.item == other.item) {
        while done < made_together[0].item
            && let Some(item) = tokens.item()?
        {
            replay(&mut real, item)?;
            if is_setting(item) {
                replay(&mut trial.object, item)?;
                windows.clear();
            }
            done += 1;
        }
        let snapshot = real.rule.write_to(ExtendFlavor::new(Vec::new()));
        let start = Start {
            real: &real,
            snapshot: &snapshot,
            tokens: &tokens,
        };
        if windows.is_empty() {
            windows = real.rule.windows();
        }
        for (place, &press) in made_together.iter().enumerate() {
            // A jump's presses have no ids, and so differ only in their order.
            let twins = made_together[..place]
                .iter()
                .filter(|other| other.id == press.id)
                .count();
            let concerns = |of_one: &&[(_, (_, _))]| {
                press.fate != Fate::Waiting && real.rule.concerns(of_one[0].1.0, press)
            };
            for &(index, (window, value)) in by_window.iter().copied().filter(concerns).flatten() {
                let given = trial.try_press(&start, (window, value), press, twins)?;
                trial.restore(&start, &windows, window)?;
                let serves = |it: Action| {
                    window
                        .cancel()
                        .map_or(it == press.action, |id| id.into.has(it.0))
                };
                each(press, index, given.is_some_and(serves));
            }
        }
    }
    Ok(())
}

fn is_setting<C>(item: Item<C>) -> bool {
    !matches!(item, Item::Call(..) | Item::Setup(Setup::Load { .. }))
}

impl<T: Reviewed> TrialObject<T> {
    /// The action that `press` is used for. The first item makes it, after `twins` others with its id.
    fn try_press(
        &mut self,
        start: &Start<T>,
        (window, value): (Window, Time),
        press: &CapturedPress,
        twins: usize,
    ) -> Result<Option<Action>> {
        let Self {
            object,
            log,
            is_ahead,
        } = self;
        T::set_window(object, window, value)?;
        log.clear();
        let (is_replay, snapshot) = (false, start.snapshot);
        log.replay(
            object,
            Item::Setup(Setup::Load {
                is_replay,
                snapshot,
            }),
        )?;
        // A game that tries its requests has no `begin` for one that it never saw. It is taken to
        // accept the request, unless it had the chance and did not.
        let accepts = matches!(press.fate, Fate::Lost(why)
            if !matches!(why.cause, Cause::Refused | Cause::NotAsked));
        let (older, mut tokens, mut found) = (log.presses.len(), start.tokens.clone(), None);
        while let Some(item) = tokens.item()? {
            // With other requests waiting, a call can be refused that the game's run allowed.
            _ = log.replay(object, item);
            if is_setting(item) {
                *is_ahead = true;
                T::set_window(object, window, value)?;
            }
            let mut made =
                (older..log.presses.len()).filter(|&index| log.presses[index].id == press.id);
            let Some(index) = found.or_else(|| made.nth(twins)) else {
                break;
            };
            found = Some(index);
            let (tried, listed) = (
                &log.presses[index],
                log.listed.iter().find(|it| it.0 == index),
            );
            if tried.fate != Fate::Waiting {
                return Ok((tried.fate == Fate::Used).then_some(tried.action));
            } else if let Some(&(_, action)) =
                listed.filter(|_| accepts && object.rule.now() >= press.ended_at)
            {
                return Ok(Some(action));
            }
        }
        Ok(None)
    }

    /// Goes back to the real run's settings, whose `windows` a trial has changed one of.
    fn restore(
        &mut self,
        start: &Start<T>,
        windows: &[(Window, Time)],
        changed: Window,
    ) -> Result<()> {
        if !std::mem::take(&mut self.is_ahead) {
            let mut real = windows.iter().filter(|real| real.0 == changed);
            return real.try_for_each(|real| T::set_window(&mut self.object, changed, real.1));
        }
        let (mut object, mut result) = (T::blank()?, Ok(()));
        start.real.rule.list_settings(&mut |setup| {
            result = result.and_then(|()| replay(&mut object, Item::Setup(setup)));
        });
        self.object = object;
        result
    }
}
