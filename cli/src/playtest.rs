//! All that one `.fgvc` file holds.

use crate::rate::Rate;
use crate::subject::Subject;
use forgive::{Note, Review};

const REJUDGED: &str = "An older release made this capture. Newer rules judged it, so a press may \
    have ended otherwise in the game.";
const DIVERGED: &str = "Other rules than this release's made this capture. Each press ended as \
    shown, but the timelines and the tuning follow this release's rules.";

pub struct Playtest {
    pub file: String,
    pub subjects: Vec<Subject>,
    pub notes: Vec<Note>,
}

impl Playtest {
    pub fn new(file: String, review: Review) -> Self {
        let subject = |capture| Subject {
            file: file.clone(),
            capture,
        };
        let subjects = review.captures.into_iter().map(subject).collect();
        Self {
            file,
            subjects,
            notes: review.notes,
        }
    }

    /// The subjects of each label and kind, such as the lives of one player, in the order of the first.
    pub fn groups(&self) -> Vec<Vec<&Subject>> {
        let (mut groups, mut places) = (Vec::<Vec<_>>::new(), std::collections::BTreeMap::new());
        for subject in &self.subjects {
            let key = (subject.capture.label(), subject.capture.kind());
            let place = *places.entry(key).or_insert(groups.len());
            groups.resize(places.len(), Vec::new());
            groups[place].push(subject);
        }
        groups
    }

    /// In elapsed microseconds: its first moment and its last.
    pub fn extent(&self) -> (i64, i64) {
        let ends = self.subjects.iter().flat_map(|it| {
            let (start, rate) = (it.capture.start(), it.rate());
            [start, start + it.capture.duration()]
                .map(|time| (rate.seconds(time) * 1e6).round() as i64)
        });
        let all = ends.chain(self.notes.iter().map(|note| note.microseconds));
        (all.clone().min().unwrap_or(0), all.max().unwrap_or(0))
    }

    /// Such as `jump, 1:05.2 of play`.
    pub fn about(&self) -> String {
        let what = match &self.subjects[..] {
            [only] => only.labelled(only.object()),
            all => format!("{} objects", all.len()),
        };
        let (start, end) = self.extent();
        format!("{what}, {} of play", Rate::OF_NOTES.minutes(end - start))
    }

    /// What each command says if other rules made the file.
    pub fn caution(&self) -> Option<&'static str> {
        self.subjects
            .iter()
            .find_map(|it| match it.capture.is_rejudged() {
                true => Some(REJUDGED),
                false => it.capture.has_diverged().then_some(DIVERGED),
            })
    }
}
