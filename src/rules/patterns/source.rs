//! A pattern's *source*: its text, with all else that it was read with. A capture keeps that, as
//! the names and the times may have changed since.

use super::ControlsConfig;
use super::notation::{self, Names};
use super::pattern::Pattern;
use crate::error::DAMAGED;
use crate::rules::timing::check_rate;
use crate::settings::{Packed, unpack};
use crate::snapshot::{Sink, write_to};
use crate::{Result, Time, memory};
use postcard::ser_flavors::{Size, Slice};

pub(super) struct Source<'a> {
    pub text: &'a [u8],
    pub units_per_second: Time,
    pub defaults: ControlsConfig,
    pub names: &'a Names,
}

impl Source<'_> {
    pub fn parse(&self) -> Result<Pattern> {
        notation::parse(self.text, self.names, &self.defaults, self.units_per_second)
    }

    fn write<S: Sink>(&self, sink: S) -> S::Output {
        write_to(sink, |out| {
            let defaults = Packed::new(self.defaults);
            out.put((self.text, self.units_per_second, defaults.bytes()));
            self.names.within(self.text).for_each(|name| out.put(name));
        })
    }

    pub fn to_bytes(&self) -> Result<Box<[u8]>> {
        let mut bytes = memory::filled(self.write(Size::default()), || 0)?;
        self.write(Slice::new(&mut bytes));
        Ok(bytes)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave. `names` starts empty.
    pub fn read<'a>(bytes: &'a [u8], names: &'a mut Names) -> Result<Source<'a>> {
        let ((text, units_per_second, defaults), mut rest) =
            postcard::take_from_bytes(bytes).map_err(|_| DAMAGED)?;
        while !rest.is_empty() {
            let (name, buttons);
            ((name, buttons), rest) = postcard::take_from_bytes(rest).map_err(|_| DAMAGED)?;
            names.set(name, buttons)?;
        }
        let defaults: ControlsConfig = unpack(defaults)?;
        defaults.check()?;
        check_rate(units_per_second)?;
        Ok(Source {
            text,
            units_per_second,
            defaults,
            names,
        })
    }
}

/// The text of a source.
pub(crate) fn text_of(source: &[u8]) -> &str {
    postcard::from_bytes(source).unwrap_or_default()
}
