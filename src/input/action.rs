//! The id of something the player can do.

use crate::Error;

/// A game-defined action, such as "dodge". It is never a key or a button.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Action(pub u8);

impl Action {
    /// How many action ids exist.
    pub const COUNT: usize = 256;

    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl TryFrom<u32> for Action {
    type Error = Error;

    fn try_from(id: u32) -> Result<Self, Error> {
        u8::try_from(id)
            .map(Self)
            .map_err(|_| Error::Limit("action is above 255"))
    }
}
