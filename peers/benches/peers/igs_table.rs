//! Whole tables by `igs`, set up to be as fast as it can be: the game is compiled in, no move allocates, the
//! transposition table is a plain array, and positions are asked for after all their options.

use igs::dbs::{NimbersProvider, NimbersStorer};
use igs::game::{Game, SimpleGame};
use igs::moves::PreserveGeneratedOrder;
use igs::nimber_set::NimberSet;
use igs::solver::Solver;
use igs::solver::br::BRSimpleGameSolver;
use igs::solver::dedicated::{DefSolver, SolverForSimpleGame};
use igs::solver::def::DefSimpleGameSolver;
use igs::solver::lvb::LVBSimpleGameSolver;
use igs::solver::stats::StatsCollector;

use crate::row::Row;

/// A game whose positions and moves are numbered. A position's number is its cell in the table.
pub trait Numbered {
    type Coordinates: Copy;
    /// The smallest set of `igs` that holds every value.
    type Values: NimberSet;

    fn cells(&self) -> usize;
    /// The coordinates of a cell's position, if it has one. Options lie in earlier cells.
    fn coordinates(&self, cell: usize) -> Option<Self::Coordinates>;
    fn moves(&self, position: Self::Coordinates) -> usize;
    fn option(&self, position: Self::Coordinates, number: usize) -> usize;
}

impl<'a> Row<'a> {
    /// Enters three methods of `igs`. The fourth, `br`, was slower than the best of them wherever it was tried.
    pub fn igs<G: Numbered + Copy + Send + 'a>(self, game: G) -> Self {
        self.peer("igs def", move || sum(game, |solver, position| solver.nimber_def(position)))
            .igs_lvb(game)
            .peer("igs br_aspset", move || sum(game, |solver, position| solver.nimber_br_aspset(position)))
    }

    /// Enters one method alone, for work that is slow and on which all three take about as long.
    pub fn igs_lvb<G: Numbered + Copy + Send + 'a>(self, game: G) -> Self {
        self.peer("igs lvb", move || sum(game, |solver, position| solver.nimber_lvb(position)))
    }
}

type TableSolver<'g, G> = Solver<'g, Adapted<G>, Array, (), PreserveGeneratedOrder>;

fn sum<G: Numbered>(game: G, method: impl Fn(&mut TableSolver<'_, G>, usize) -> u8) -> u128 {
    let game = Adapted(game);
    let mut solver = Solver::new(&game, Array(vec![None; game.0.cells()]), (), PreserveGeneratedOrder, ());
    let positions = (0..game.0.cells()).filter(|&cell| game.0.coordinates(cell).is_some());
    positions.map(|position| u64::from(method(&mut solver, position))).sum::<u64>().into()
}

struct Adapted<G>(G);

impl<G: Numbered> Game for Adapted<G> {
    type Position = usize;
    type NimberSet = G::Values;

    fn moves_count(&self, position: &usize) -> u16 {
        self.successors(position).numbers.len() as u16
    }

    fn initial_position(&self) -> usize {
        0
    }
}

impl<G: Numbered> SimpleGame for Adapted<G> {
    type Successors<'s>
        = Successors<'s, G>
    where
        G: 's;
    type HeuristicallyOrderedSuccessors<'s>
        = Successors<'s, G>
    where
        G: 's;

    #[inline]
    fn successors(&self, position: &usize) -> Successors<'_, G> {
        let position = self.0.coordinates(*position).expect("an option is a position");
        Successors { game: &self.0, position, numbers: 0..self.0.moves(position) }
    }

    fn successors_in_heuristic_ordered(&self, position: &usize) -> Successors<'_, G> {
        self.successors(position)
    }

    fn solver_with_stats<'s, S: 's + StatsCollector>(
        &'s self,
        stats: S,
    ) -> Box<dyn SolverForSimpleGame<Game = Self, StatsCollector = S> + 's> {
        Box::new(DefSolver {
            solver: Solver::new(self, Array(vec![None; self.0.cells()]), (), PreserveGeneratedOrder, stats),
        })
    }
}

struct Successors<'g, G: Numbered> {
    game: &'g G,
    position: G::Coordinates,
    numbers: std::ops::Range<usize>,
}

impl<G: Numbered> Iterator for Successors<'_, G> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        self.numbers.next().map(|number| self.game.option(self.position, number))
    }
}

struct Array(Vec<Option<u8>>);

impl NimbersProvider<usize> for Array {
    #[inline]
    fn get_nimber(&self, position: &usize) -> Option<u8> {
        self.0[*position]
    }
}

impl NimbersStorer<usize> for Array {
    #[inline]
    fn store_nimber(&mut self, position: usize, nimber: u8) {
        self.0[position] = Some(nimber);
    }
}
