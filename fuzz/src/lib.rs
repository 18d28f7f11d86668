//! What the fuzz targets share.

use xxhash_rust::xxh3::xxh3_64;

/// `body` with the checksum that captures, recordings and snapshots end in, which no fuzzer would
/// guess.
pub fn sealed(body: &[u8]) -> Vec<u8> {
    [body, &xxh3_64(body).to_le_bytes()].concat()
}

/// Runs `work`, which must not allocate.
pub fn without_allocating<T>(work: impl FnOnce() -> T) -> T {
    let mut result = None;
    let allocations = allocation_counter::measure(|| result = Some(work()));
    assert_eq!(allocations.count_total, 0, "something was allocated");
    result.expect("the work ran")
}

/// `body` with the checksum that datagrams and players end in.
pub fn sealed_short(body: &[u8]) -> Vec<u8> {
    [body, &(xxh3_64(body) as u32).to_le_bytes()].concat()
}
