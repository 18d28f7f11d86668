//! Replays each press alone under other windows.

use super::lives::{Life, Lives};
use super::objects::{Reviewed, replay};
use super::{Capture, Trial, Window};
use crate::capture::{Captured, Decoder, Item, Setup};
use crate::error::ensure;
use crate::object::Object;
use crate::{Action, Cause, Error, Result, Time};
use postcard::ser_flavors::ExtendFlavor;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// Of a long wait, as through a pause, a trial replays this many calls at the start, and up to twice
/// as many at the end.
const EDGE: u64 = 128;
/// After this many calls a trial gives up, and the press counts as unchanged.
const MOST_CALLS: u64 = 4096;

/// A state of the real run, and the items from there on.
struct Point<'a, C> {
    snapshot: Vec<u8>,
    tokens: Decoder<'a, C>,
}

impl<'a, C: Clone> Point<'a, C> {
    fn new(rule: &impl Captured, tokens: &Decoder<'a, C>) -> Self {
        let snapshot = rule.write_to(ExtendFlavor::new(Vec::new()));
        let tokens = tokens.clone();
        Self { snapshot, tokens }
    }
}

fn is_setting<C>(item: Item<C>) -> bool {
    !matches!(
        item,
        Item::Call(..) | Item::Setup(Setup::Load { .. } | Setup::Align { .. })
    )
}

/// By the index of a request that waited long: a point shortly before its end.
type Shortcuts<'a, C> = BTreeMap<usize, Rc<Point<'a, C>>>;

fn follow<T: Reviewed>(survivors: &[u8]) -> Result<(Vec<Life>, Shortcuts<'_, T::Call>)> {
    let (mut object, mut tokens) = (T::blank(true)?, Decoder::new(survivors));
    let (mut lives, mut shortcuts, mut points) = (Lives::default(), BTreeMap::new(), [None, None]);
    // A shortcut must pass no change of settings.
    let mut settled_since = 0;
    while let Some(item) = tokens.item()? {
        lives.replay(&mut object, item);
        if is_setting(item) {
            settled_since = lives.items;
        }
        let is_before = |index: usize, item| (settled_since..item).contains(&lives.all[index].item);
        if let [Some((item, point)), _] = &points {
            let long = lives
                .ended
                .iter()
                .filter(|&&index| is_before(index, item - EDGE));
            shortcuts.extend(long.map(|&index| (index, Rc::clone(point))));
        }
        if lives.items % EDGE == 0 {
            let is_needed = lives
                .open
                .iter()
                .any(|&index| is_before(index, lives.items - EDGE));
            let point =
                is_needed.then(|| (lives.items, Rc::new(Point::new(&object.rule, &tokens))));
            points = [points[1].take(), point];
        }
    }
    Ok((lives.all, shortcuts))
}

/// One press to try.
struct Case<'a, T: Reviewed> {
    life: &'a Life,
    /// How many requests with its id the same item makes before it.
    twins: usize,
    /// The real run just before that item, and its windows.
    real: &'a Object<T>,
    windows: &'a BTreeMap<Window, Time>,
    start: &'a Point<'a, T::Call>,
    shortcut: Option<&'a Point<'a, T::Call>>,
}

/// An object to try things on, with the settings of the real run.
struct TrialObject<T: Reviewed> {
    object: Object<T>,
    lives: Lives,
    /// A trial has replayed a change of settings that the real run has not reached.
    is_ahead: bool,
}

pub(super) fn run<T: Reviewed>(
    capture: &Capture,
    changes: &[(Window, Time)],
    each: &mut dyn FnMut(Trial),
) -> Result<()> {
    let known = BTreeSet::from_iter(capture.windows().iter().map(|known| known.0));
    let mut by_window = BTreeMap::<Window, Vec<(Time, usize)>>::new();
    for (index, &(window, value)) in changes.iter().enumerate() {
        let unknown = Error::Argument("window is not one of this capture's");
        ensure(known.contains(&window), unknown)?;
        ensure(value >= 0, Error::Argument("a window's value is negative"))?;
        by_window.entry(window).or_default().push((value, index));
    }
    by_window
        .values_mut()
        .for_each(|values| values.sort_unstable());
    let (lives, shortcuts) = follow::<T>(&capture.survivors)?;
    let (mut real, mut tokens, mut done) = (T::blank(false)?, Decoder::new(&capture.survivors), 0);
    let mut trial = TrialObject {
        object: T::blank(true)?,
        lives: Lives::default(),
        is_ahead: false,
    };
    let mut windows = BTreeMap::new();
    for (index, life) in lives.iter().enumerate().filter(|it| it.1.end.is_some()) {
        while done < life.item
            && let Some(item) = tokens.item()?
        {
            _ = replay(&mut real, item);
            if is_setting(item) {
                _ = replay(&mut trial.object, item);
                windows.clear();
            }
            done += 1;
        }
        if windows.is_empty() {
            windows.extend(real.rule.windows());
        }
        // A jump's presses have no ids, and so differ only in their order.
        let together = lives[..index]
            .iter()
            .rev()
            .take_while(|it| it.item == life.item);
        let case = Case {
            life,
            twins: together.filter(|other| other.id == life.id).count(),
            real: &real,
            windows: &windows,
            start: &Point::new(&real.rule, &tokens),
            shortcut: shortcuts.get(&index).map(|point| &**point),
        };
        for (&window, values) in by_window
            .iter()
            .filter(|it| real.rule.concerns(*it.0, life))
        {
            let serves = |it: Action| {
                window
                    .cancel()
                    .map_or(it == life.action, |id| id.into.has(it.0))
            };
            let results = trial.try_values(&case, window, values)?;
            for (given, &(_, change)) in results.into_iter().zip(values) {
                each(Trial {
                    action: life.action,
                    stamp: life.stamp,
                    change,
                    was_used: life.given().is_some_and(serves),
                    is_used: given.is_some_and(serves),
                });
            }
        }
    }
    Ok(())
}

impl<T: Reviewed> TrialObject<T> {
    /// What the press gives with each of the sorted `values`.
    ///
    /// Between two values that give the same on one side of the real one, all are taken to. That does
    /// not hold while an older request of its action waits, whose life the window also changes.
    fn try_values(
        &mut self,
        case: &Case<T>,
        window: Window,
        values: &[(Time, usize)],
    ) -> Result<Vec<Option<Action>>> {
        let has_rival = case.real.rule.has_waiting(case.life.action);
        let real = case.windows.get(&window).copied();
        let (last, mut given) = (values.len() - 1, vec![None; values.len()]);
        let middle = values.partition_point(|it| Some(it.0) < real).min(last);
        if real == Some(values[middle].0) {
            // A longer window keeps a used press, and a shorter one saves no lost press.
            let same = match case.life.given() {
                _ if has_rival || window.cancel().is_some() => middle..=middle,
                Some(_) => middle..=last,
                None => 0..=middle,
            };
            given[same].fill(Some(case.life.given()));
        }
        let (mut ranges, mut used_at) = (
            vec![(0, middle), (middle, last)],
            case.life.end.map_or(0, |it| it.0),
        );
        while let Some((low, high)) = ranges.pop() {
            for index in [low, high] {
                if given[index].is_none() {
                    given[index] = Some(self.try_press(case, window, values[index].0)?);
                    if given[index] != Some(None) {
                        used_at = self.object.rule.now();
                    }
                    self.restore(case, window)?;
                }
            }
            let result = given[low];
            if result == given[high] && !has_rival {
                given[low..high].fill(result);
            } else if high - low > 1 {
                // The result mostly changes at the time that the press has waited.
                let edge =
                    values.partition_point(|it| it.0 < used_at.saturating_sub(case.life.stamp));
                let split = [edge, edge.saturating_sub(1)]
                    .into_iter()
                    .find(|it| (low + 1..high).contains(it));
                let split = split.unwrap_or(low.midpoint(high));
                ranges.extend([(low, split), (split, high)]);
            }
        }
        Ok(given.into_iter().flatten().collect())
    }

    fn go_to<'a>(&mut self, point: &Point<'a, T::Call>) -> Decoder<'a, T::Call> {
        let (is_replay, snapshot) = (true, &point.snapshot[..]);
        let load = Item::Setup(Setup::Load {
            is_replay,
            snapshot,
        });
        self.lives.replay(&mut self.object, load);
        point.tokens.clone()
    }

    /// The action that the press is used for.
    fn try_press(&mut self, case: &Case<T>, window: Window, value: Time) -> Result<Option<Action>> {
        T::set_window(&mut self.object, window, value)?;
        self.lives.clear();
        let (mut tokens, mut found) = (self.go_to(case.start), None);
        let (older, (ended_at, cause)) = (self.lives.all.len(), case.life.end.unwrap_or_default());
        // A game that tries its requests has no `begin` for one that it never saw. It is taken to
        // accept the request, unless it had the chance and did not.
        let accepts = !matches!(cause, None | Some(Cause::Refused | Cause::NotAsked));
        for count in 0..MOST_CALLS {
            if let Some(shortcut) = case.shortcut.filter(|_| count == EDGE) {
                tokens = self.go_to(shortcut);
            }
            let Some(item) = tokens.item()? else {
                return Ok(None);
            };
            let lives = &mut self.lives;
            lives.replay(&mut self.object, item);
            if is_setting(item) {
                self.is_ahead = true;
                T::set_window(&mut self.object, window, value)?;
            }
            let mut made =
                (older..lives.all.len()).filter(|&index| lives.all[index].id == case.life.id);
            found = found.or_else(|| made.nth(case.twins));
            let Some(index) = found.filter(|index| lives.open.contains(index)) else {
                return Ok(found.and_then(|index| lives.all[index].given()));
            };
            let listed = lives.listed.iter().find(|it| it.0 == index);
            if let Some(&(_, action)) =
                listed.filter(|_| accepts && self.object.rule.now() >= ended_at)
            {
                return Ok(Some(action));
            }
        }
        Ok(case.life.given())
    }

    /// Goes back to the real run's settings, of which a trial has `changed` one.
    fn restore(&mut self, case: &Case<T>, changed: Window) -> Result<()> {
        if !std::mem::take(&mut self.is_ahead) {
            let real = case.windows.get(&changed);
            return real.map_or(Ok(()), |&real| {
                T::set_window(&mut self.object, changed, real)
            });
        }
        self.object = T::blank(true)?;
        let mut set = |setup: Setup| _ = replay(&mut self.object, Item::Setup(setup));
        case.real.rule.list_settings(&mut set);
        Ok(())
    }
}
