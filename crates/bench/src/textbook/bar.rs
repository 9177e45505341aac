//! Textbook loops for chocolate bars and i-Mark.

/// The values among one position's options. A new stamp for each position saves clearing them.
struct Seen {
    stamps: Vec<u32>,
    stamp: u32,
}

impl Seen {
    fn up_to(largest: usize) -> Self {
        Seen { stamps: vec![0; largest + 2], stamp: 1 }
    }

    fn add(&mut self, value: u16) {
        self.stamps[usize::from(value)] = self.stamp;
    }

    /// The mex of what was added, which is then forgotten.
    fn take_mex(&mut self) -> u16 {
        let mex = self.stamps.iter().take_while(|&&stamp| stamp == self.stamp).count();
        self.stamp += 1;
        mex as u16
    }
}

fn sum<T: Copy + Into<u64>>(table: &[T]) -> u128 {
    table.iter().map(|&value| value.into()).sum::<u64>().into()
}

/// The bar of one axis, up to `max`.
pub fn one_axis(max: usize, height: impl Fn(usize) -> usize) -> u128 {
    let rows = height(max) + 1;
    let mut table = vec![0; (max + 1) * rows];
    let mut seen = Seen::up_to(max + rows);
    for z in 0..=max {
        for y in 0..=height(z) {
            (0..z).for_each(|w| seen.add(table[w * rows + y.min(height(w))]));
            (0..y).for_each(|v| seen.add(table[z * rows + v]));
            table[z * rows + y] = seen.take_mex();
        }
    }
    sum(&table)
}

/// The bar of two axes, each up to `max`.
pub fn two_axes(max: usize, height: impl Fn(usize, usize) -> usize) -> u128 {
    let (side, rows) = (max + 1, height(max, max) + 1);
    let cell = |x, z, y| (x * side + z) * rows + y;
    let mut table = vec![0; side * side * rows];
    let mut seen = Seen::up_to(2 * max + rows);
    for x in 0..=max {
        for z in 0..=max {
            for y in 0..=height(x, z) {
                (0..x).for_each(|u| seen.add(table[cell(u, z, y.min(height(u, z)))]));
                (0..z).for_each(|w| seen.add(table[cell(x, w, y.min(height(x, w)))]));
                (0..y).for_each(|v| seen.add(table[cell(x, z, v)]));
                table[cell(x, z, y)] = seen.take_mex();
            }
        }
    }
    sum(&table)
}

/// The bar of three axes, each up to `max`.
pub fn three_axes(max: usize, height: impl Fn(usize, usize, usize) -> usize) -> u128 {
    let (side, rows) = (max + 1, height(max, max, max) + 1);
    let cell = |u, v, w, y| ((u * side + v) * side + w) * rows + y;
    let mut table = vec![0; side * side * side * rows];
    let mut seen = Seen::up_to(3 * max + rows);
    for u in 0..=max {
        for v in 0..=max {
            for w in 0..=max {
                for y in 0..=height(u, v, w) {
                    (0..u).for_each(|t| seen.add(table[cell(t, v, w, y.min(height(t, v, w)))]));
                    (0..v).for_each(|t| seen.add(table[cell(u, t, w, y.min(height(u, t, w)))]));
                    (0..w).for_each(|t| seen.add(table[cell(u, v, t, y.min(height(u, v, t)))]));
                    (0..y).for_each(|t| seen.add(table[cell(u, v, w, t)]));
                    table[cell(u, v, w, y)] = seen.take_mex();
                }
            }
        }
    }
    sum(&table)
}

/// i-Mark up to `max`. It is inlined so that the compiler sees the sets as constants.
#[inline(always)]
pub fn imark<const S: usize, const D: usize>(subtract: [usize; S], divide: [usize; D], max: usize) -> u128 {
    let mut table = vec![0u8; max + 1];
    let mut sum = 0;
    for n in 1..=max {
        let mut seen = 0u32;
        for s in subtract {
            if n >= s {
                seen |= 1 << table[n - s];
            }
        }
        for d in divide {
            if n % d == 0 {
                seen |= 1 << table[n / d];
            }
        }
        table[n] = seen.trailing_ones() as u8;
        sum += u64::from(table[n]);
    }
    sum.into()
}
