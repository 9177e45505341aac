//! Wythoff's game, which grundy reads as written rules.

use std::hint::black_box;

use grundy_bench::textbook::rules as textbook;
use grundy_solver::Region;
use grundy_solver::rules::Rules;

use crate::igs_table::Numbered;
use crate::row::Row;

pub fn all() {
    let game = Rules::wythoff();
    Row::new("wythoff to 127", 1_302_198, 10.0)
        .textbook(|| textbook::wythoff(black_box(127)))
        .igs(Wythoff)
        .run(&game, &Region::up_to(&[127, 127]));
    Row::new("wythoff to 2047", 5_367_426_502, 10.0)
        .textbook(|| textbook::wythoff(black_box(2047)))
        .skip("igs", "its values end at 255")
        .run(&game, &Region::up_to(&[2047, 2047]));
}

/// No value exceeds x + y, so on this board all of them fit in `igs`.
const SIDE: usize = 128;

#[derive(Clone, Copy)]
struct Wythoff;

impl Numbered for Wythoff {
    type Coordinates = (usize, usize);
    type Values = [u64; 4];

    fn cells(&self) -> usize {
        SIDE * SIDE
    }

    fn coordinates(&self, cell: usize) -> Option<(usize, usize)> {
        Some((cell / SIDE, cell % SIDE))
    }

    fn moves(&self, (x, y): (usize, usize)) -> usize {
        x + y + x.min(y)
    }

    fn option(&self, (x, y): (usize, usize), number: usize) -> usize {
        if number < x {
            number * SIDE + y
        } else if number < x + y {
            x * SIDE + (number - x)
        } else {
            x * SIDE + y - (number - (x + y) + 1) * (SIDE + 1)
        }
    }
}
