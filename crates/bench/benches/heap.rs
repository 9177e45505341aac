//! Subtraction games and octal games against their textbook loops.

use std::hint::black_box;

use grundy_bench::textbook::heap as textbook;
use grundy_bench::{Race, Runner, solve};
use grundy_solver::octal::Octal;
use grundy_solver::subtraction::Subtraction;
use grundy_solver::{Game, Limits, Region};

fn main() {
    let small = Subtraction::new(&[2, 5, 7]).expect("a subtraction set");
    let race = Race { name: "subtraction({2, 5, 7}) to 10**7", checksum: 13_636_362, target: 4.0 };
    run(&race, &small, 10_000_000, textbook::subtract_2_5_7);

    let squares: Vec<_> = (1..=1000).map(|root| root * root).collect();
    let squares = Subtraction::new(&squares).expect("a subtraction set");
    let race = Race { name: "subtract-a-square to 10**6", checksum: 56_447_381, target: 1.0 };
    run(&race, &squares, 1_000_000, textbook::subtract_a_square);

    octal([0, 7, 7], 391_647, 100.0);
    octal([0, 6], 11_111_570, 5.0);
    octal([0, 0, 0, 7], 25_722_455, 1.5);
    octal([0, 1, 6], 398_970, 100.0);

    let game = Octal::parse("0.56").expect("an octal code");
    let audited = |max| game.audited_values(max, &Limits::default()).expect("the audit passes");
    Race { name: "octal(0.56) to 10**5, audited", checksum: 1_255_452, target: 5.0 }.run(
        Runner::new("textbook", || textbook::octal([0, 5, 6], black_box(100_000))),
        Runner::new("kernel and audit", || audited(100_000).into_iter().map(u128::from).sum()),
    );
}

fn octal<const DIGITS: usize>(digits: [u8; DIGITS], checksum: u128, target: f64) {
    let game = Octal::from_digits(&digits).expect("an octal code");
    let race = Race { name: &format!("octal({game}) to 10**5"), checksum, target };
    run(&race, &game, 100_000, |max| textbook::octal(digits, max));
}

fn run(race: &Race<'_>, game: &dyn Game, max: usize, textbook: impl Fn(usize) -> u128 + Sync) {
    race.run(
        Runner::new("textbook", || textbook(black_box(max))),
        Runner::new("kernel", || solve(game, &Region::up_to(&[max as i64]))),
    );
}
