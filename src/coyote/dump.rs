//! Lists a tracker's snapshot.

use super::Ground;
use crate::Result;
use crate::capture::{Dump, dump_clock};
use crate::snapshot::Reader;
use crate::timing::{Clock, GameFrame};

pub(super) fn state(mut input: Reader, out: &mut impl Dump) -> Result<()> {
    dump_clock(&Clock::read(&mut input)?, out);
    out.record("ground", None, &Ground::read(&mut input)?);
    GameFrame::read(&mut input)?;
    input.finish()
}
