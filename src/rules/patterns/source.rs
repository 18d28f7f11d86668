//! A pattern's *source*: its text, with all else that it was read with. A capture keeps that, as
//! the names and the times may have changed since.

use super::notation::{self, Names, Units};
use super::{Binding, ControlsConfig};
use crate::error::{DAMAGED, ensure};
use crate::rules::timing::check_rate;
use crate::settings::{Packed, unpack};
use crate::snapshot::{Sink, write_to};
use crate::{Action, Result, memory};
use postcard::ser_flavors::{Size, Slice};

/// Stands among the names of a source unless 0.2.0 wrote it.
const NEW_NOTATION: &[u8] = b"+";

pub(crate) struct Source<'a> {
    pub text: &'a [u8],
    pub units: Units,
    pub defaults: ControlsConfig,
    pub names: &'a Names,
}

impl Source<'_> {
    /// Reads the pattern, for `action`.
    pub fn bind(&self, action: Action) -> Result<Binding> {
        let pattern = notation::parse(self.text, self.names, &self.defaults, self.units)?;
        let mut source = memory::filled(self.write(Size::default()), || 0)?;
        self.write(Slice::new(&mut source));
        Ok(Binding {
            action,
            pattern,
            hold_bit: 0,
            twins: Default::default(),
            is_from_file: self.units.file_frame_rate.is_some(),
            source,
        })
    }

    fn write<S: Sink>(&self, sink: S) -> S::Output {
        write_to(sink, |out| {
            let defaults = Packed::new(self.defaults);
            out.put((self.text, self.units.per_second, defaults.bytes()));
            self.names.within(self.text).for_each(|name| out.put(name));
            if !self.units.is_old {
                out.put((NEW_NOTATION, 1_u32));
            }
            if let Some(frame_rate) = self.units.file_frame_rate {
                out.put(("", frame_rate));
            }
        })
    }
}

impl Binding {
    /// Reads another binding's [`source`](Self::source), with other `defaults` if there are any.
    pub fn read(action: Action, source: &[u8], defaults: Option<ControlsConfig>) -> Result<Self> {
        let ((text, rate, own_defaults), mut rest) =
            postcard::take_from_bytes(source).map_err(|_| DAMAGED)?;
        let (mut names, mut units) = (Names::default(), Units::of_code(rate));
        units.is_old = true;
        while !rest.is_empty() {
            let (name, number): (&[u8], u32);
            ((name, number), rest) = postcard::take_from_bytes(rest).map_err(|_| DAMAGED)?;
            ensure(number > 0, DAMAGED)?;
            match name {
                [] => units.file_frame_rate = Some(number),
                NEW_NOTATION => units.is_old = false,
                _ => names.set(name, number)?,
            }
        }
        let defaults = defaults.map_or_else(|| unpack(own_defaults), Ok)?;
        defaults.check()?;
        check_rate(rate)?;
        Source {
            text,
            units,
            defaults,
            names: &names,
        }
        .bind(action)
    }
}

/// The text of a source.
pub(crate) fn text_of(source: &[u8]) -> &str {
    postcard::from_bytes(source).unwrap_or_default()
}
