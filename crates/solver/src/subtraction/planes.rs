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
const TILE: usize = 48;
/// With more planes than this, looking up every option is as fast.
const MOST_PLANES: u128 = 256;
const MOST_BYTES: u128 = 64 << 20;

pub(super) struct Planes {
    /// The moves by their remainder modulo 8, since runs that start at the same bit of a byte shift together.
    moves: [Vec<usize>; 8],
    short_moves: ShortMoves,
    /// Bit `BLOCK + i` stands for value i of the window. The bits before stand for heaps below 0.
    planes: Vec<Vec<u8>>,
    plane_bytes: usize,
    most_planes: usize,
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
                set.iter().copied().filter(|taken| taken % 8 == rest).collect()
            }),
            short_moves: ShortMoves::new(set),
            planes: Vec::new(),
            plane_bytes: plane_bytes(capacity as u64) as usize,
            most_planes: (footprint(capacity as u64, set.len()) / plane_bytes(capacity as u64)) as usize,
        }
    }

    /// Starts again from the values of a window.
    pub(super) fn load<W: Width>(&mut self, values: &[W]) -> Result<(), Outgrown> {
        self.planes.iter_mut().for_each(|plane| plane.fill(0));
        for (heap, value) in values.iter().enumerate() {
            self.grow(value.index())?;
            insert(&mut self.planes[value.index()], heap, 1);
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
        let (plane, span) = (self.planes[value.index()].as_mut_slice(), values.len() - blocks[0].start);
        // Moves that leave all the blocks need not wait for any of them.
        let moves =
            self.moves.each_ref().map(|moves| moves.split_at(moves.partition_point(|&taken| taken < span)));
        for (_, leaving) in moves {
            for tile in leaving.chunks(TILE) {
                for block in blocks.iter_mut() {
                    block.rule_out(simd, plane, tile);
                }
            }
        }
        for block in blocks {
            for (staying, _) in moves {
                block.rule_out(simd, plane, staying);
            }
            let ruled_out = std::mem::take(&mut block.ruled_out);
            self.short_moves.choose(&mut block.open, ruled_out, |place, chosen| {
                insert(plane, block.start + place, chosen);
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
            self.planes.resize_with(value + 1, || vec![0; self.plane_bytes]);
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
    /// Rules out the heaps from which one of the moves leads into the plane. The moves ascend, and agree modulo 8.
    #[inline(always)]
    fn rule_out<S: Simd>(&mut self, simd: S, plane: &[u8], moves: &[usize]) {
        let bit = BLOCK + self.start;
        let Some(first) = moves.first().filter(|&&taken| taken < bit) else { return };
        let mut halves = [u8x64::splat(simd, 0); RUN_BYTES / 64];
        for taken in moves.iter().take_while(|&&taken| taken < bit) {
            let run = &plane[(bit - taken) / 8..][..RUN_BYTES];
            for (half, bytes) in halves.iter_mut().zip(run.chunks_exact(64)) {
                *half |= u8x64::from_slice(simd, bytes);
            }
        }
        let halves = halves.map(|half| half.to_array());
        let (words, shift) = (halves.as_flattened().as_chunks().0, (bit - first) % 8);
        for (place, word) in self.ruled_out.iter_mut().enumerate() {
            let (low, high) = (u64::from_le_bytes(words[place]), u64::from_le_bytes(words[place + 1]));
            *word |= low >> shift | high << 1 << (63 - shift);
        }
    }
}

/// Adds a set of heaps, counted from `first`, to a plane.
#[inline(always)]
fn insert(plane: &mut [u8], first: usize, heaps: u64) {
    let bytes = plane[(BLOCK + first) / 8..].first_chunk_mut().expect("a plane has bytes to spare");
    *bytes = (u128::from_le_bytes(*bytes) | u128::from(heaps) << (first % 8)).to_le_bytes();
}
