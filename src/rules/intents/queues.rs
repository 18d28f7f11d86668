//! Which requests a full queue keeps.

use super::definitions::QUEUES;
use super::{Buffer, Event, WhenFull};
use crate::Action;
use crate::rules::{End, Watch};

impl Buffer {
    /// Replaces the requests that their queues have no room for, oldest first.
    pub(super) fn trim_queues(&mut self, watch: &mut impl Watch<Event>) {
        if self.requests.len() < 2 {
            return;
        }
        let mut counts = [0_u16; QUEUES];
        let mut overfull = false;
        for request in self.requests.iter().filter(|request| request.waiting()) {
            let (index, queue) = self.defined.queue_of(request.first.action);
            counts[index] += 1;
            overfull |= u32::from(counts[index]) > queue.depth;
        }
        if overfull {
            self.replace_excess(&mut counts, watch);
        }
    }

    /// `counts` has the number of requests that wait in each queue.
    fn replace_excess(&mut self, counts: &mut [u16; QUEUES], watch: &mut impl Watch<Event>) {
        let mut ranking = std::mem::take(&mut self.ranking);
        let (requests, defined) = (&self.requests, &self.defined);
        // Ranks the requests of the overfull queues, with the first to be replaced first.
        ranking.clear();
        for (index, request) in requests.iter().enumerate() {
            let (queue_index, queue) = defined.queue_of(request.first.action);
            if request.waiting() && u32::from(counts[queue_index]) > queue.depth {
                let claim = match queue.when_full {
                    WhenFull::NewestWins => 0,
                    WhenFull::OldestWins => -(index as i64),
                    WhenFull::PriorityWins => defined.of(request.first.action).priority.into(),
                };
                let is_hopeless = queue.when_full != WhenFull::OldestWins
                    && self.standings().is_hopeless(request);
                ranking.push((
                    claim - (i64::from(is_hopeless) << 40),
                    index,
                    request.first.action,
                ));
            }
        }
        ranking.sort_unstable();
        // The action with the best claim in each queue is the one that got in the others' way.
        let mut kept = [Action(0); QUEUES];
        ranking.retain(|&(_, index, _)| {
            let (queue_index, queue) = defined.queue_of(requests[index].first.action);
            let replaced = u32::from(counts[queue_index]) > queue.depth;
            counts[queue_index] -= u16::from(replaced);
            kept[queue_index] = requests[index].first.action;
            replaced
        });
        ranking.sort_unstable_by_key(|&(_, index, _)| index);
        self.ranking = ranking;

        for &(_, index, _) in &self.ranking {
            let request = &self.requests[index];
            let kept = kept[self.defined.queue_of(request.first.action).0];
            watch.on(self, Event::Ended(*request, End::Replaced(Some(kept))));
        }
        let (mut replaced, mut indices) = (self.ranking.iter().peekable(), 0..);
        self.requests.retain(|_| {
            let index = indices.next();
            replaced.next_if(|loser| Some(loser.1) == index).is_none()
        });
    }
}
