//! A set of small numbers, such as actions or bindings.

/// Any of the numbers 0 to 255. As an iterator it gives them lowest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct IdSet(pub [u64; 4]);

impl IdSet {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn has(&self, id: u8) -> bool {
        self.0[usize::from(id / 64)] >> (id % 64) & 1 != 0
    }

    pub fn remove(&mut self, id: u8) {
        self.0[usize::from(id / 64)] &= !(1 << (id % 64));
    }

    /// False if it was there already.
    pub fn insert(&mut self, id: u8) -> bool {
        let (word, bit) = (&mut self.0[usize::from(id / 64)], 1 << (id % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }
}

impl Extend<u8> for IdSet {
    fn extend<I: IntoIterator<Item = u8>>(&mut self, ids: I) {
        ids.into_iter().for_each(|id| _ = self.insert(id));
    }
}

impl FromIterator<u8> for IdSet {
    fn from_iter<I: IntoIterator<Item = u8>>(ids: I) -> Self {
        let mut set = Self::default();
        set.extend(ids);
        set
    }
}

impl Iterator for IdSet {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        let (index, word) = self.0.iter_mut().enumerate().find(|it| *it.1 != 0)?;
        let lowest = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some((64 * index + lowest) as u8)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $word:expr;)*) => {$(
        impl std::ops::$trait for IdSet {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|index| $word(self.0[index], other.0[index])))
            }
        }
    )*};
}
operators! {
    BitOr bitor |one, other| one | other;
    BitAnd bitand |one, other| one & other;
    Sub sub |one: u64, other: u64| one & !other;
}
