//! The handle table: one per kind of object.
//!
//! A handle is `kind:8 | no_lock:1 | generation:32 | page:4 | offset:19`, from the top bit down.
//! Pages double in size and are never freed, so any handle can be checked without a global lock.
//! The first generation of a page comes from its address. As no page is freed, that differs each
//! time that the library is loaded, and a handle from an earlier load matches nothing.

use super::guard::{Fault, Outcome, call, report};
use super::status::{FGV_OK, fgv_status};
use crate::{Error, memory};
use parking_lot::{Mutex, MutexGuard};
use std::cell::UnsafeCell;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicPtr, AtomicU64, AtomicUsize, Ordering};

const KIND_SHIFT: u32 = 56;
const NO_LOCK: u64 = 1 << 55;
const GENERATION_SHIFT: u32 = 23;
const GENERATIONS: u64 = (u32::MAX as u64) << GENERATION_SHIFT;
const PAGE_SHIFT: u32 = 19;
const OFFSETS: u64 = (1 << PAGE_SHIFT) - 1;
const ADDRESS: u64 = (1 << GENERATION_SHIFT) - 1;
/// Flipped in a slot's id after a panic. The id then has another slot's address, so no handle that
/// leads to this slot matches it.
const POISONED: u64 = 1;
/// Pages of 64, 64, 128, 256 and so on: 1 Mi slots in all.
const PAGES: usize = 15;
/// How many pages a handle can name. The one beyond `PAGES` stays empty.
const NAMEABLE: usize = (ADDRESS >> PAGE_SHIFT) as usize + 1;

/// The top byte of a handle. The values are far from those of pointers and small integers.
#[derive(Clone, Copy)]
pub(in crate::ffi) enum Kind {
    Jump = 0x41,
    Intents,
    Coyote,
    History,
    Predictions,
    Gate,
    Client,
    Playtest,
}

/// A cache line each, so that threads with neighbouring objects do not slow each other.
#[repr(align(64))]
struct Slot<T> {
    /// The handle of the object in it, or else what [`vacant`] gives.
    id: AtomicU64,
    lock: Mutex<()>,
    object: UnsafeCell<Option<Box<[T; 1]>>>,
}

// SAFETY: `object` is reached only by a thread that has matched `id`, and that holds `lock` or has
// promised to be alone; or by `create`, while no handle matches.
unsafe impl<T: Send> Sync for Slot<T> {}

impl<T> Slot<T> {
    /// # Safety
    ///
    /// The slot must hold an object, which no other thread may reach meanwhile.
    #[inline(always)]
    unsafe fn run<R>(&self, body: impl FnOnce(&mut T) -> R) -> R {
        // SAFETY: the caller promises it.
        let [object] = &mut **unsafe { (*self.object.get()).as_mut().unwrap_unchecked() };
        let poison = PoisonOnDrop(&self.id);
        let result = body(object);
        std::mem::forget(poison);
        result
    }
}

/// The id of the empty slot that `handle` leads to. No handle that leads there matches it, even as
/// poisoned, so one comparison checks a handle's kind, generation and life.
fn vacant(handle: u64) -> u64 {
    !handle & ADDRESS
}

/// The generation that the slots of the page at `first` begin with, in its place in a handle.
fn first_generation<T>(first: *const Slot<T>) -> u64 {
    // An odd factor keeps different addresses apart, and spreads near ones far.
    let generation = ((first.addr() / align_of::<Slot<T>>()) as u32).wrapping_mul(0x9e37_79b9);
    u64::from(generation) << GENERATION_SHIFT
}

struct FreeSlots {
    /// Generation and address of each free slot. It has room for every slot, so that `destroy`
    /// never allocates.
    free: Vec<u64>,
    pages: usize,
}

/// Every live object of one kind.
pub(in crate::ffi) struct Table<T: Send> {
    kind: Kind,
    /// What the header calls the handle parameter.
    name: &'static str,
    pages: [AtomicPtr<Slot<T>>; NAMEABLE],
    /// How many slots each page has. It is 0 until the page is there.
    lengths: [AtomicUsize; NAMEABLE],
    free_slots: Mutex<FreeSlots>,
}

/// Poisons a slot if a panic unwinds past it.
struct PoisonOnDrop<'a>(&'a AtomicU64);

impl Drop for PoisonOnDrop<'_> {
    fn drop(&mut self) {
        self.0.fetch_xor(POISONED, Ordering::Relaxed);
    }
}

#[inline(always)]
pub(in crate::ffi) fn has_lock(id: u64) -> bool {
    id & NO_LOCK == 0
}

/// [`Table::call`] for the smallest exports, with a copy of `body` for objects without a lock. That
/// copy need not keep its arguments in saved registers while it waits for one.
macro_rules! split_call {
    ($table:ident, $function:literal, $id:expr, ($($argument:ident: $type:ty),*), $body:expr) => {{
        #[inline(never)]
        fn locked(id: u64, $($argument: $type),*) -> fgv_status {
            $table.call($function, id, $body)
        }
        if has_lock($id) {
            locked($id, $($argument),*)
        } else {
            $table.call($function, $id, $body)
        }
    }};
}
pub(in crate::ffi) use split_call;

/// The hook runs outside every lock. Faults leave by this way of their own, so that a call which
/// succeeds need not keep room for one while it unlocks.
#[cold]
#[inline(never)]
fn unlock_and_report(
    lock: Option<MutexGuard<()>>,
    function: &'static str,
    fault: Fault,
) -> fgv_status {
    drop(lock);
    report(function, fault)
}

impl<T: Send> Table<T> {
    pub(in crate::ffi) const fn new(kind: Kind, name: &'static str) -> Self {
        Self {
            kind,
            name,
            pages: [const { AtomicPtr::new(std::ptr::null_mut()) }; NAMEABLE],
            lengths: [const { AtomicUsize::new(0) }; NAMEABLE],
            free_slots: Mutex::new(FreeSlots {
                free: Vec::new(),
                pages: 0,
            }),
        }
    }

    /// Stores `object` and returns its handle.
    pub(in crate::ffi) fn create(&self, object: T, locked: bool) -> Result<u64, Fault> {
        let boxed = memory::boxed(object)?;
        let id = (self.kind as u64) << KIND_SHIFT | if locked { 0 } else { NO_LOCK };
        let id = id | self.take_free_slot()?;
        let slot = self.slot(id).ok_or(Fault::Panic)?;
        // SAFETY: the slot is free, so no handle matches it until the store below.
        unsafe { *slot.object.get() = Some(boxed) };
        slot.id.store(id, Ordering::Release);
        Ok(id)
    }

    fn take_free_slot(&self) -> crate::Result<u64> {
        let mut free_slots = self.free_slots.lock();
        let page = free_slots.pages;
        if free_slots.free.is_empty() && page < PAGES {
            let count = 64 << page.saturating_sub(1);
            let first = (page as u64) << PAGE_SHIFT;
            let addresses = first..first + count as u64;
            let mut slots = memory::reserved(count)?;
            slots.extend(addresses.clone().map(|address| Slot {
                id: AtomicU64::new(vacant(address)),
                lock: Mutex::new(()),
                object: UnsafeCell::new(None),
            }));
            free_slots.free = memory::reserved(64 << page)?;
            let generation = first_generation(slots.as_ptr());
            free_slots
                .free
                .extend(addresses.rev().map(|address| generation | address));
            self.pages[page].store(slots.leak().as_mut_ptr(), Ordering::Relaxed);
            self.lengths[page].store(count, Ordering::Release);
            free_slots.pages += 1;
        }
        let full = Error::Limit("1 Mi objects of this kind are already live");
        free_slots.free.pop().ok_or(full)
    }

    /// The slot that `id` leads to, whatever it holds.
    #[inline(always)]
    fn slot(&self, id: u64) -> Option<&Slot<T>> {
        let page = ((id & ADDRESS) >> PAGE_SHIFT) as usize;
        let offset = (id & OFFSETS) as usize;
        let exists = offset < self.lengths[page].load(Ordering::Acquire);
        // SAFETY: a page's length is stored after its slots, which are never freed.
        exists.then(|| unsafe {
            let first = NonNull::new_unchecked(self.pages[page].load(Ordering::Relaxed));
            first.add(offset).as_ref()
        })
    }

    /// The whole of the export named `function`: runs `body` on the object behind `id`.
    #[inline(always)]
    pub(in crate::ffi) fn call(
        &self,
        function: &'static str,
        id: u64,
        body: impl FnOnce(&mut T) -> Outcome,
    ) -> fgv_status {
        call(function, || {
            let Some(slot) = self.slot(id) else {
                return Ok(self.refuse(None, function, false));
            };
            let lock = has_lock(id).then(|| slot.lock.lock());
            // Checked under the lock, or a racing `destroy` would let this reach the slot's next
            // object.
            let found = slot.id.load(Ordering::Acquire);
            if found != id {
                return Ok(self.refuse(lock, function, found == id ^ POISONED));
            }
            // SAFETY: the id matches, and this thread holds the lock or has promised to be alone.
            let outcome = unsafe { slot.run(body) };
            Ok(outcome.unwrap_or_else(|fault| unlock_and_report(lock, function, fault)))
        })
    }

    /// Runs `body` on the object behind `id`, within an export that works on several. Lest two
    /// threads wait for each other, they are taken in the order of [`Kind`], and one of each.
    pub(in crate::ffi) fn with(&self, id: u64, body: impl FnOnce(&mut T) -> Outcome) -> Outcome {
        let slot = self.slot(id).ok_or(Fault::Handle(self.name))?;
        let _lock = has_lock(id).then(|| slot.lock.lock());
        match slot.id.load(Ordering::Acquire) ^ id {
            // SAFETY: the id matches, and this thread holds the lock or has promised to be alone.
            0 => unsafe { slot.run(body) },
            POISONED => Err(Fault::Panic),
            _ => Err(Fault::Handle(self.name)),
        }
    }

    /// [`with`](Self::with) for a handle that may be null.
    pub(in crate::ffi) fn with_any(
        &self,
        id: u64,
        body: impl FnOnce(Option<&mut T>) -> Outcome,
    ) -> Outcome {
        match id {
            0 => body(None),
            _ => self.with(id, |object| body(Some(object))),
        }
    }

    /// Whether `id` says that it is of this table's kind.
    pub(in crate::ffi) fn is_kind_of(&self, id: u64) -> bool {
        id >> KIND_SHIFT == self.kind as u64
    }

    #[cold]
    #[inline(never)]
    fn refuse(
        &self,
        lock: Option<MutexGuard<()>>,
        function: &'static str,
        is_poisoned: bool,
    ) -> fgv_status {
        let fault = if is_poisoned {
            Fault::Panic
        } else {
            Fault::Handle(self.name)
        };
        unlock_and_report(lock, function, fault)
    }

    /// The whole of the export named `function`: frees the object behind `id`.
    pub(in crate::ffi) fn destroy(&self, function: &'static str, id: u64) -> fgv_status {
        call(function, || {
            let slot = self.slot(id).ok_or(Fault::Handle(self.name))?;
            let lock = slot.lock.lock();
            if slot.id.load(Ordering::Acquire) ^ id > POISONED {
                return Err(Fault::Handle(self.name));
            }
            slot.id.store(vacant(id), Ordering::Relaxed);
            // SAFETY: the id matched under the lock, and no handle matches any more.
            let _object = unsafe { &mut *slot.object.get() }.take();
            drop(lock);
            // A slot whose generations have run out retires, so that no handle is issued twice.
            let next = (id + (1 << GENERATION_SHIFT)) & GENERATIONS;
            let page = &self.pages[((id & ADDRESS) >> PAGE_SHIFT) as usize];
            if next != first_generation(page.load(Ordering::Relaxed)) {
                self.free_slots.lock().free.push(next | id & ADDRESS);
            }
            Ok(FGV_OK)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::status::{FGV_ERR_HANDLE, FGV_ERR_PANIC};
    use super::*;

    fn table() -> Table<u8> {
        Table::new(Kind::Jump, "jump")
    }

    fn touch(table: &Table<u8>, id: u64) -> fgv_status {
        table.call("touch", id, |_| Ok(FGV_OK))
    }

    #[test]
    fn after_a_panic_the_object_only_answers_destroy() {
        for locked in [true, false] {
            let table = table();
            let [id, other] = [0, 1].map(|n| table.create(n, locked).unwrap());
            assert_eq!(table.call("bug", id, |_| panic!("a bug")), FGV_ERR_PANIC);
            assert_eq!(touch(&table, id), FGV_ERR_PANIC);
            assert_eq!(touch(&table, id | 1 << 63), FGV_ERR_HANDLE);
            assert_eq!(touch(&table, other), FGV_OK);
            assert_eq!(table.destroy("destroy", id), FGV_OK);
            assert_eq!(touch(&table, id), FGV_ERR_HANDLE);
        }
    }

    #[test]
    fn no_handle_matches_an_empty_or_a_poisoned_slot() {
        let table = table();
        let [freed, poisoned] = [0, 1].map(|n| table.create(n, false).unwrap());
        table.destroy("destroy", freed);
        table.call("bug", poisoned, |_| panic!("a bug"));
        let stored = (0..64).map(|id| table.slot(id).unwrap().id.load(Ordering::Relaxed));
        for id in stored.chain(0..64).flat_map(|id| [id, id | NO_LOCK]) {
            assert_eq!(touch(&table, id), FGV_ERR_HANDLE);
            assert_eq!(table.destroy("destroy", id), FGV_ERR_HANDLE);
        }
    }

    #[test]
    fn a_slot_whose_generations_run_out_retires() {
        let table = table();
        table.create(0, true).unwrap();
        let mut free_slots = table.free_slots.lock();
        let next = free_slots.free.last_mut().unwrap();
        *next = next.wrapping_sub(1 << GENERATION_SHIFT) & (GENERATIONS | ADDRESS);
        drop(free_slots);
        let last = table.create(0, true).unwrap();
        assert_eq!(table.destroy("destroy", last), FGV_OK);
        assert_ne!(table.create(0, true).unwrap() & ADDRESS, last & ADDRESS);
    }

    #[test]
    fn the_object_after_one_mi_is_refused_until_one_is_destroyed() {
        let table = table();
        let ids: Vec<_> = (0..1 << 20)
            .map(|_| table.create(0, true).unwrap())
            .collect();
        assert!(matches!(
            table.create(0, true),
            Err(Fault::Core(Error::Limit(_)))
        ));
        assert!(ids.iter().all(|&id| touch(&table, id) == FGV_OK));
        table.destroy("destroy", ids[1000]);
        assert!(table.create(0, true).is_ok());
        assert_eq!(touch(&table, ids[1000]), FGV_ERR_HANDLE);
    }
}
