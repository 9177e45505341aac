//! Games of one heap.

use std::hint::black_box;
use std::marker::PhantomData;

use cgt::short::impartial::games::subtraction::Sub;
use grundy_bench::textbook;
use grundy_solver::Region;
use grundy_solver::imark::Imark;
use grundy_solver::octal::Octal;
use grundy_solver::subtraction::Subtraction;
use igs::nimber_set::NimberSet;
use ogs::{NaiveSolver, RC2Solver, RCSolver};

use crate::igs_table::Numbered;
use crate::row::Row;

pub fn all() {
    imark::<3, 4, 4>("imark({3}, {4}) to 10**7", 6_000_002);
    imark::<1, 2, 3>("imark({1}, {2, 3}) to 10**7", 8_677_262);
    subtract_2_5_7();
    subtract_a_square();
    octal([0, 7, 7], 5, 391_647);
    octal([0, 6], 5, 11_111_570);
    octal([0, 0, 0, 7], 5, 25_722_455);
    octal([0, 1, 6], 5, 398_970);
    octal([0, 6], 6, 113_743_184);
}

fn heaps(max: usize) -> Region {
    Region::up_to(&[max as i64])
}

/// i-Mark({S}, {D}), or i-Mark({S}, {D, E}) if E is not D.
fn imark<const S: usize, const D: usize, const E: usize>(name: &str, checksum: u128) {
    const MAX: usize = 10_000_000;
    let divides = |d, n: usize| n > 0 && n.is_multiple_of(d);
    let moves = |n| usize::from(n >= S) + usize::from(divides(D, n)) + usize::from(E != D && divides(E, n));
    let option = |n, number| match number + usize::from(n < S) {
        0 => n - S,
        1 if divides(D, n) => n / D,
        _ => n / E,
    };
    let game = Imark::new(&[S as i64], &[D as i64, E as i64]).expect("an i-Mark game");
    Row::new(name, checksum, 10.0)
        .textbook(|| match D == E {
            true => textbook::bar::imark([S], [D], black_box(MAX)),
            false => textbook::bar::imark([S], [D, E], black_box(MAX)),
        })
        .igs(numbered::<u32>(MAX, moves, option))
        .run(&game, &heaps(MAX));
}

fn subtract_2_5_7() {
    const MAX: usize = 10_000_000;
    const SET: [usize; 3] = [2, 5, 7];
    let moves = |n| SET.iter().filter(|&&taken| taken <= n).count();
    Row::new("subtraction({2, 5, 7}) to 10**7", 13_636_362, 10.0)
        .textbook(|| textbook::heap::subtract_2_5_7(black_box(MAX)))
        .igs(numbered::<u32>(MAX, moves, |n, number| n - SET[number]))
        .peer("cgt", || cgt_sum(SET.map(|taken| taken as u32).to_vec(), MAX))
        .peer("ogs naive", || ogs_sum::<NaiveSolver>("0.0300303", MAX))
        .run(&Subtraction::new(&SET.map(|taken| taken as i64)).expect("a subtraction set"), &heaps(MAX));
}

fn subtract_a_square() {
    const MAX: usize = 1_000_000;
    let squares: Vec<_> = (1..=1000).map(|root| root * root).collect();
    Row::new("subtract-a-square to 10**6", 56_447_381, 10.0)
        .textbook(|| textbook::heap::subtract_a_square(black_box(MAX)))
        .igs(numbered::<[u64; 4]>(MAX, usize::isqrt, |n, number| n - (number + 1) * (number + 1)))
        .peer("cgt", || cgt_sum(squares.iter().map(|&taken| taken as u32).collect(), MAX))
        .skip("ogs", "its moves end at 255")
        .run(&Subtraction::new(&squares).expect("a subtraction set"), &heaps(MAX));
}

fn octal<const DIGITS: usize>(digits: [u8; DIGITS], exponent: u32, checksum: u128) {
    let game = Octal::from_digits(&digits).expect("an octal code");
    let (code, max) = (game.to_string(), 10usize.pow(exponent));
    let name = format!("octal({code}) to 10**{exponent}");
    let row = Row::new(&name, checksum, 2.0)
        .peer("ogs RC", || ogs_sum::<RCSolver<true>>(&code, max))
        .peer("ogs RC static", || ogs_sum::<RCSolver<false>>(&code, max))
        .peer("ogs RC2", || ogs_sum::<RC2Solver<true>>(&code, max))
        .peer("ogs RC2 static", || ogs_sum::<RC2Solver<false>>(&code, max));
    let row = match code.as_str() {
        "0.007" => row.peer("ogs naive", || ogs_sum::<NaiveSolver>(&code, max)),
        _ => row.skip("ogs naive", "it is several times slower than RC on this game"),
    };
    let row = match exponent {
        ..=5 => row.textbook(|| textbook::heap::octal(digits, black_box(max))),
        _ => row.skip("textbook", "it would take minutes"),
    };
    row.run(&game, &heaps(max));
}

fn ogs_sum<S: ogs::Solver<Stats = ()>>(code: &str, max: usize) -> u128 {
    let solver = S::with_capacity(code.parse().expect("an octal code"), max + 1);
    solver.take(max + 1).map(u64::from).sum::<u64>().into()
}

fn cgt_sum(set: Vec<u32>, max: usize) -> u128 {
    Sub::new(set).grundy_sequence().take(max + 1).map(|value| u64::from(value.value())).sum::<u64>().into()
}

/// A heap of n has `moves(n)` options, and `option(n, number)` is one of them.
fn numbered<V: NimberSet + Copy + Send>(
    max: usize,
    moves: impl Fn(usize) -> usize + Copy + Send,
    option: impl Fn(usize, usize) -> usize + Copy + Send,
) -> impl Numbered + Copy + Send {
    NumberedHeap { max, moves, option, values: PhantomData::<V> }
}

#[derive(Clone, Copy)]
struct NumberedHeap<M, O, V> {
    max: usize,
    moves: M,
    option: O,
    values: PhantomData<V>,
}

impl<M: Fn(usize) -> usize, O: Fn(usize, usize) -> usize, V: NimberSet> Numbered for NumberedHeap<M, O, V> {
    type Coordinates = usize;
    type Values = V;

    fn cells(&self) -> usize {
        self.max + 1
    }

    fn coordinates(&self, n: usize) -> Option<usize> {
        Some(n)
    }

    fn moves(&self, n: usize) -> usize {
        (self.moves)(n)
    }

    fn option(&self, n: usize, number: usize) -> usize {
        (self.option)(n, number)
    }
}
