//! Sets of consecutive heaps as bits, and the moves that stay among them.

/// One short of a whole number of vectors.
pub(super) const WORDS: usize = 15;
pub(super) const BLOCK: usize = 64 * WORDS;

/// A set of heaps out of [`BLOCK`] consecutive ones.
pub(super) type Block = [u64; WORDS];

/// The moves that are shorter than a block.
pub(super) struct ShortMoves {
    list: Vec<usize>,
    /// Their bit set: each word that is not 0, after its place.
    words: Vec<(usize, u64)>,
}

impl ShortMoves {
    /// `set` ascends.
    pub(super) fn new(set: &[usize]) -> Self {
        let list = set[..set.partition_point(|&taken| taken < BLOCK)].to_vec();
        let word = |moves: &[usize]| moves.iter().fold(0, |word, taken| word | 1 << (taken % 64));
        let words =
            list.chunk_by(|a, b| a / 64 == b / 64).map(|moves| (moves[0] / 64, word(moves))).collect();
        ShortMoves { list, words }
    }

    /// Going upwards, takes out of `open` each heap that is not ruled out and has no move to one that was taken.
    /// `deliver` gets those of one word, after the place of its first heap.
    #[inline(always)]
    pub(super) fn choose(&self, open: &mut Block, mut ruled_out: Block, mut deliver: impl FnMut(usize, u64)) {
        let within_word = self.words.first().filter(|(place, _)| *place == 0).map_or(0, |&(_, moves)| moves);
        for word in 0..WORDS {
            let (mut free, mut chosen) = (open[word] & !ruled_out[word], 0);
            if free == 0 {
                continue;
            }
            while free != 0 {
                chosen |= 1 << free.trailing_zeros();
                free &= !((within_word | 1) << free.trailing_zeros());
            }
            deliver(64 * word, chosen);
            open[word] ^= chosen;
            self.rule_out(chosen, &mut ruled_out[word..]);
        }
    }

    /// Adds the heaps that have a move to those `chosen` in the first word: by shifting the moves once for each
    /// chosen heap or the chosen heaps once for each move, whichever is less work.
    #[inline(always)]
    fn rule_out(&self, chosen: u64, ruled_out: &mut [u64]) {
        if chosen.count_ones() as usize * self.words.len() <= 2 * self.list.len() {
            for heap in members(chosen) {
                self.words.iter().for_each(|&(place, moves)| add_shifted(ruled_out, place, moves, heap));
            }
        } else {
            self.list.iter().for_each(|taken| add_shifted(ruled_out, taken / 64, chosen, taken % 64));
        }
    }
}

#[inline(always)]
fn add_shifted(words: &mut [u64], place: usize, bits: u64, shift: usize) {
    for (place, part) in [(place, bits << shift), (place + 1, bits >> 1 >> (63 - shift))] {
        if let Some(word) = words.get_mut(place) {
            *word |= part;
        }
    }
}

/// The places of the bits that are set.
#[inline(always)]
pub(super) fn members(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        member
    })
}

/// The first `count` heaps of a block, or all of them.
#[inline(always)]
pub(super) fn first_bits(count: usize) -> Block {
    std::array::from_fn(|word| !u64::MAX.unbounded_shl(count.saturating_sub(64 * word).min(64) as u32))
}
