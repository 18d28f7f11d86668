//! Zigzag numbers, in which 0, -1, 1, -2, 2 and so on are 0, 1, 2, 3, 4. A small number of either
//! sign then has a short code.

pub(crate) const fn fold(number: i64) -> u64 {
    (number << 1 ^ number >> 63) as u64
}

pub(crate) const fn unfold(number: u32) -> i32 {
    (number >> 1) as i32 ^ -((number & 1) as i32)
}
