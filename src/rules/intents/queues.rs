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
            let (index, queue) = self.defined.queue_of(request.action);
            counts[index] += 1;
            overfull |= u32::from(counts[index]) > queue.depth;
        }
        if overfull {
            self.replace_excess(&mut counts, watch);
        }
    }

    /// `counts` has the number of requests that wait in each queue.
    fn replace_excess(&mut self, counts: &mut [u16; QUEUES], watch: &mut impl Watch<Event>) {
        let Self {
            requests,
            defined,
            ranking,
            ..
        } = self;
        // Ranks the requests of the overfull queues, with the first to be replaced first.
        ranking.clear();
        for (index, request) in requests.iter().enumerate() {
            let (queue_index, queue) = defined.queue_of(request.action);
            if request.waiting() && u32::from(counts[queue_index]) > queue.depth {
                let claim = match queue.when_full {
                    WhenFull::NewestWins => 0,
                    WhenFull::OldestWins => -(index as i64),
                    WhenFull::PriorityWins => defined.of(request.action).priority.into(),
                };
                ranking.push((claim, index));
            }
        }
        ranking.sort_unstable();
        // The action with the best claim in each queue is the one that got in the others' way.
        let mut kept = [Action(0); QUEUES];
        ranking.retain(|&(_, index)| {
            let (queue_index, queue) = defined.queue_of(requests[index].action);
            let replaced = u32::from(counts[queue_index]) > queue.depth;
            counts[queue_index] -= u16::from(replaced);
            kept[queue_index] = requests[index].action;
            replaced
        });
        ranking.sort_unstable_by_key(|&(_, index)| index);

        for &(_, index) in &self.ranking {
            let request = &self.requests[index];
            let kept = kept[self.defined.queue_of(request.action).0];
            watch.on(
                self,
                Event::Ended(request.info(), End::Replaced(Some(kept))),
            );
        }
        let (mut replaced, mut indices) = (self.ranking.iter().peekable(), 0..);
        self.requests.retain(|_| {
            let index = indices.next();
            replaced.next_if(|loser| Some(loser.1) == index).is_none()
        });
    }
}
