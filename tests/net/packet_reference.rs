//! A packet decoder that follows `src/packet/format.md` bit by bit, and shares no code with the library.

use crate::support::*;

#[derive(Debug, PartialEq)]
pub struct Packet {
    pub first: Frame,
    pub last: Frame,
    pub start: Pad,
    pub inputs: Vec<Input>,
}

struct Bits<'a> {
    bytes: &'a [u8],
    read: usize,
}

impl Bits<'_> {
    fn take(&mut self, count: u32) -> Option<u64> {
        (0..count).try_fold(0, |value, _| {
            let bit = self.bytes.get(self.read / 8)? >> (7 - self.read % 8) & 1;
            self.read += 1;
            Some(value << 1 | u64::from(bit))
        })
    }

    fn unsigned(&mut self, order: u32) -> Option<u32> {
        let mut tail = order;
        while self.take(1)? == 0 {
            tail += 1;
        }
        let base = (tail <= 32).then(|| (1 << tail) - (1 << order))?;
        (base + self.take(tail)?).try_into().ok()
    }

    fn signed(&mut self, order: u32) -> Option<i32> {
        let number = i64::from(self.unsigned(order)?);
        Some([number / 2, -(number + 1) / 2][number as usize % 2] as i32)
    }
}

struct Row {
    action: Action,
    down: bool,
    values: Vec<i32>,
}

impl Row {
    fn usual(&self) -> forgive::InputState {
        [Moved, Held][usize::from(self.down)]
    }

    fn input(&self, frame: Frame, state: forgive::InputState) -> Input {
        let mut input = Input::new(frame, self.action, state);
        input.value[..self.values.len()].copy_from_slice(&self.values);
        input
    }
}

pub fn decode(bytes: &[u8]) -> Option<Packet> {
    let bytes = Some(bytes).filter(|bytes| bytes.len() > 4 && sealed(unsealed(bytes)) == *bytes);
    let bytes = unsealed(bytes?);
    let bits = &mut Bits { bytes, read: 0 };
    bits.take(8).filter(|&first| first == 0x8c)?;
    let first = Frame(bits.take(32)? as u32);
    let last = first + bits.unsigned(3).filter(|&span| span < 1024)?;

    let (mut rows, mut start) = (Vec::<Row>::new(), Pad::default());
    for _ in 0..bits.unsigned(2)? {
        let lowest = rows.last().map_or(0, |row| u64::from(row.action.0) + 1);
        let action = Action((lowest + u64::from(bits.unsigned(0)?)).try_into().ok()?);
        let down = bits.take(1)? == 1;
        let width = bits.unsigned(0).filter(|&width| width <= 4)?;
        bits.unsigned(0).filter(|&kind| kind <= 2)?;
        let values = (0..width).map(|_| bits.signed(4)).collect::<Option<_>>()?;
        let row = Row {
            action,
            down,
            values,
        };
        start.apply(row.input(first, row.usual()));
        rows.push(row);
    }

    let valued = Vec::from_iter((0..rows.len()).filter(|&row| !rows[row].values.is_empty()));
    let index_bits = (0..).find(|bits| 1 << bits >= rows.len())?;
    let (mut turn, mut inputs) = (0, Vec::new());
    for frame in first.through(last) {
        while bits.take(1)? == 1 {
            let (index, state) = if !valued.is_empty() && bits.take(1)? == 1 {
                (valued[turn], rows[valued[turn]].usual())
            } else {
                let index = bits.take(index_bits)? as usize;
                let states = [Moved, Pressed, Held, Released];
                (index, states[bits.take(2)? as usize])
            };
            let row = rows.get_mut(index)?;
            row.down = matches!(state, Pressed | Held);
            for value in &mut row.values {
                *value = value.wrapping_add(bits.signed(2)?);
            }
            inputs.push(row.input(frame, state));
            if let Some(place) = valued.iter().position(|&row| row == index) {
                turn = (place + 1) % valued.len();
            }
        }
    }
    let left = (bytes.len() * 8 - bits.read) as u32;
    (left < 8 && bits.take(left)? == 0).then_some(Packet {
        first,
        last,
        start,
        inputs,
    })
}
