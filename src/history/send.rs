//! Chooses the frames of a packet, and seals them.

use super::History;
use crate::error::ensure;
use crate::packet::Envelope;
use crate::{Error, Frame, Result, Time};

impl History {
    /// Writes a packet of the frames `from` to `through` for a [`Gate`](crate::Gate), returns its
    /// size, and seals every frame up to `through` against further adds. Pass the frame after
    /// [`Ack::received`](crate::Ack::received) as `from`.
    ///
    /// The packet holds the newest whole frames that are still in the history and that fit
    /// [`packet_size`](crate::HistoryConfig::packet_size) and
    /// [`packet_frames`](crate::HistoryConfig::packet_frames). It always holds `through`, even if
    /// `from` is later. It is [`Error::StaleFrame`] if `through` was trimmed, and [`Error::Limit`]
    /// if that frame alone is too large.
    pub fn encode(&mut self, from: Frame, through: Frame, bytes: &mut [u8]) -> Result<usize> {
        self.encode_in(Envelope::Frames, from, through, bytes)
    }

    #[inline(always)]
    pub(crate) fn encode_in(
        &mut self,
        envelope: Envelope,
        from: Frame,
        through: Frame,
        bytes: &mut [u8],
    ) -> Result<usize> {
        let last = self.log.time(through);
        ensure(last >= self.trimmed_before, Error::StaleFrame)?;
        let span = through.since(from).max(0) as u32;
        let span = span.min(self.config.packet_frames - 1);
        let first = self.trimmed_before.max(last - Time::from(span));

        let limit = self.config.packet_size as usize - envelope.around(0);
        let body = bytes.get_mut(envelope.start()..).unwrap_or_default();
        let mut size = self.packet(first, last, body);
        if size > limit {
            let first = self.first_that_fits(first, last, limit)?;
            size = self.packet(first, last, body);
        }
        let needed = envelope.around(size);
        let datagram = bytes.get_mut(..needed).ok_or(Error::TooSmall { needed })?;
        self.seal(last + 1);
        self.encoder.keep(&datagram[envelope.start()..][..size]);
        envelope.seal(datagram);
        Ok(needed)
    }

    #[inline(always)]
    fn packet(&mut self, first: Time, last: Time, bytes: &mut [u8]) -> usize {
        let start = self.cursor.seek(&self.log, first);
        let inputs = self.log.all().after(start);
        let inputs = match last < self.log.newest_time {
            true => inputs.as_long_as(self.log.before(last + 1)),
            false => inputs,
        };
        let start = (self.cursor.levels.all(), &self.kinds);
        self.encoder.encode(start, inputs, first..last + 1, bytes)
    }

    /// Bisects between `last` and a first frame that makes the packet too large.
    #[cold]
    fn first_that_fits(&mut self, mut too_early: Time, last: Time, limit: usize) -> Result<Time> {
        ensure(
            self.packet(last, last, &mut []) <= limit,
            Error::Limit("the frame `through` alone is larger than config.packet_size"),
        )?;
        let mut fits = last;
        while fits - too_early > 1 {
            let middle = too_early.midpoint(fits);
            if self.packet(middle, last, &mut []) <= limit {
                fits = middle;
            } else {
                too_early = middle;
            }
        }
        Ok(fits)
    }
}
