//! Exponential-Golomb codes, with tables for the changes that make up most of a packet.

use super::order;
use crate::zigzag;

/// A number's code, and its length with the zeros that lead it. Numbers below `2^order` take
/// `order + 1` bits.
pub(super) const fn code(order: u32, number: u32) -> (u64, u32) {
    let code = number as u64 + (1 << order);
    (code, 2 * code.ilog2() + 1 - order)
}

/// The tables have the changes from `-NEAR` to `NEAR - 1`, whose codes are at most `PEEK` long.
pub(super) const NEAR: i32 = 30;
pub(super) const PEEK: u32 = 9;

/// The code and the length of each near change, from the lowest.
pub(super) static CODES: [(u8, u8); 2 * NEAR as usize] = {
    let mut table = [(0, 0); 2 * NEAR as usize];
    let mut index = 0;
    while index < table.len() {
        let (code, length) = code(
            order::CHANGE,
            zigzag::fold(index as i64 - NEAR as i64) as u32,
        );
        table[index] = (code as u8, length as u8);
        index += 1;
    }
    table
};

/// The change that the next `PEEK` bits begin with, and its length. If it is not near, the length
/// is more than a word holds.
pub(super) static CHANGES: [(i8, u8); 1 << PEEK] = {
    let mut table = [(0, u8::MAX); 1 << PEEK];
    let mut index = 0;
    while index < CODES.len() {
        let (code, length) = CODES[index];
        let spare = PEEK - length as u32;
        let mut rest = 0;
        while rest < 1 << spare {
            table[(code as usize) << spare | rest] = ((index as i32 - NEAR) as i8, length);
            rest += 1;
        }
        index += 1;
    }
    table
};
