//! Any set, while the values are small: one bit for each value and heap, and one value after another.
//!
//! Plane v has a bit set for exactly the solved heaps of value v in the window. One move leads from a block of
//! heaps to a run of bits, so an OR over the moves rules v out for hundreds of heaps at once. The first heap that
//! is not ruled out and has no smaller value gets v, and rules out those of its block that have a move to it.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

use super::block::{BLOCK, Block, ShortMoves, WORDS, first_bits, members};
use crate::heap::Width;
use crate::simd;

/// A run of bits starts anywhere in a byte, so it is read with one word more than a block has.
const RUN_BYTES: usize = 8 * (WORDS + 1);
/// So many moves go through all the blocks together, and what they read stays in the nearest cache.
const TILE: usize = 96;
/// With more planes than this, looking up every option is as fast.
const MOST_PLANES: u128 = 256;
const MOST_BYTES: u128 = 64 << 20;

pub(super) struct Planes {
    /// The moves in whole bytes, by the bits left over: runs that start at the same bit of a byte shift together.
    moves: [Vec<usize>; 8],
    short_moves: ShortMoves,
    planes: Vec<Plane>,
    plane_bytes: usize,
    most_planes: usize,
}

/// The heaps of one value.
struct Plane {
    /// Bit `BLOCK + i` stands for heap i of the window. The bits before stand for heaps below 0.
    bytes: Vec<u8>,
    /// No bit is set before this byte. Large values first occur late, so the long moves need not look for them.
    earliest: usize,
}

/// The values have outgrown the planes, which are of no further use.
pub(super) struct Outgrown;

/// The most bytes that the planes take for a window of this capacity.
pub(super) fn footprint(capacity: u64, moves: usize) -> u128 {
    (plane_bytes(capacity) * MOST_PLANES.min(moves as u128 + 2)).min(MOST_BYTES)
}

fn plane_bytes(capacity: u64) -> u128 {
    // One block before heap 0, and room to read a whole run or write a whole word from the last heap on.
    u128::from(capacity) / 8 + 2 * RUN_BYTES as u128
}

impl Planes {
    /// `set` ascends.
    pub(super) fn new(set: &[usize], capacity: usize) -> Self {
        Planes {
            moves: std::array::from_fn(|rest| {
                set.iter().copied().filter(|taken| taken % 8 == rest).map(|taken| taken / 8).collect()
            }),
            short_moves: ShortMoves::new(set),
            planes: Vec::new(),
            plane_bytes: plane_bytes(capacity as u64) as usize,
            most_planes: (footprint(capacity as u64, set.len()) / plane_bytes(capacity as u64)) as usize,
        }
    }

    /// Starts again from the values of a window.
    pub(super) fn load<W: Width>(&mut self, values: &[W]) -> Result<(), Outgrown> {
        self.planes.iter_mut().for_each(Plane::clear);
        for (heap, value) in values.iter().enumerate() {
            self.grow(value.index())?;
            self.planes[value.index()].insert(heap, 1);
        }
        Ok(())
    }

    /// Finds `values[first..]`, where no heap before `least_zero` may have the value 0.
    pub(super) fn solve<W: Width>(
        &mut self,
        values: &mut [W],
        first: usize,
        least_zero: usize,
    ) -> Result<(), Outgrown> {
        let new = |start| Unsolved {
            start,
            open: first_bits(values.len() - start),
            ruled_out: first_bits(least_zero.saturating_sub(start)),
        };
        let mut blocks: Vec<_> = (first..values.len()).step_by(BLOCK).map(new).collect();
        let mut value = 0;
        while !blocks.is_empty() {
            self.grow(value)?;
            let narrow = W::fit(value).ok_or(Outgrown)?;
            dispatch!(simd::level(), simd => self.give(simd, narrow, &mut blocks, values));
            blocks.retain(|block| block.open.iter().any(|&word| word != 0));
            value += 1;
        }
        Ok(())
    }

    /// Gives a value to the heaps that have it. All the smaller values have been given.
    #[inline(always)]
    fn give<S: Simd, W: Width>(&mut self, simd: S, value: W, blocks: &mut [Unsolved], values: &mut [W]) {
        let (plane, span) = (&mut self.planes[value.index()], values.len() - blocks[0].start);
        // Moves that leave all the blocks need not wait for any of them.
        let moves = self
            .moves
            .each_ref()
            .map(|moves| moves.split_at(moves.partition_point(|&bytes| 8 * bytes < span)));
        for (rest, (_, leaving)) in moves.into_iter().enumerate() {
            for tile in leaving.chunks(TILE) {
                for block in blocks.iter_mut() {
                    block.rule_out(simd, plane, tile, rest);
                }
            }
        }
        for block in blocks {
            for (rest, (staying, _)) in moves.into_iter().enumerate() {
                block.rule_out(simd, plane, staying, rest);
            }
            let ruled_out = std::mem::take(&mut block.ruled_out);
            self.short_moves.choose(&mut block.open, ruled_out, |place, chosen| {
                plane.insert(block.start + place, chosen);
                members(chosen).for_each(|heap| values[block.start + place + heap] = value);
            });
        }
    }

    #[inline]
    fn grow(&mut self, value: usize) -> Result<(), Outgrown> {
        if value >= self.planes.len() {
            if value >= self.most_planes {
                return Err(Outgrown);
            }
            self.planes
                .resize_with(value + 1, || Plane { bytes: vec![0; self.plane_bytes], earliest: usize::MAX });
        }
        Ok(())
    }
}

/// A block in which some heaps have no value yet.
struct Unsolved {
    start: usize,
    open: Block,
    /// The heaps that are known not to have the value in hand.
    ruled_out: Block,
}

impl Unsolved {
    /// Rules out the heaps from which one of the moves leads into the plane. Each takes so many bytes, which
    /// ascend, and `rest` bits.
    #[inline(always)]
    fn rule_out<S: Simd>(&mut self, simd: S, plane: &Plane, moves: &[usize], rest: usize) {
        let (bit, from) = (BLOCK + self.start - rest, plane.earliest.saturating_sub(RUN_BYTES));
        let runs = plane.bytes.get(from..bit / 8 + RUN_BYTES).unwrap_or_default();
        let last = runs.len().checked_sub(RUN_BYTES);
        let Some(last) = last.filter(|last| moves.first().is_some_and(|first| first <= last)) else { return };
        let mut halves = [u8x64::splat(simd, 0); RUN_BYTES / 64];
        for start in moves.iter().map_while(|&bytes| last.checked_sub(bytes)) {
            let run = &runs[start..start + RUN_BYTES];
            for (half, bytes) in halves.iter_mut().zip(run.chunks_exact(64)) {
                *half |= u8x64::from_slice(simd, bytes);
            }
        }
        let halves = halves.map(|half| half.to_array());
        let (words, shift) = (halves.as_flattened().as_chunks().0, bit % 8);
        for (place, word) in self.ruled_out.iter_mut().enumerate() {
            let (low, high) = (u64::from_le_bytes(words[place]), u64::from_le_bytes(words[place + 1]));
            *word |= low >> shift | high << 1 << (63 - shift);
        }
    }
}

impl Plane {
    fn clear(&mut self) {
        self.bytes.fill(0);
        self.earliest = usize::MAX;
    }

    /// Adds a set of heaps, counted from `first`.
    #[inline(always)]
    fn insert(&mut self, first: usize, heaps: u64) {
        let byte = (BLOCK + first) / 8;
        let bytes = self.bytes[byte..].first_chunk_mut().expect("a plane has bytes to spare");
        *bytes = (u128::from_le_bytes(*bytes) | u128::from(heaps) << (first % 8)).to_le_bytes();
        self.earliest = self.earliest.min(byte);
    }
}
