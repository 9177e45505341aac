//! A finite automaton that knows a claim about i-Mark({s}, {d}) at every heap.
//!
//! Take a stride t that divides s and is coprime to d. Every heap is d*m + k*t for one parent m and one digit
//! 0 <= k < d. The values at m, m - t, m - 2t, ... are the quotients that the heaps at that child and below it
//! divide to, and since values forget their past, a short window of them fixes the same window at the child. So
//! the heaps form a forest, whose roots are solved directly, and a heap's state follows from its parent's.
//!
//! The stride is as large as the claim allows. With t = s a window holds a handful of values from one chain
//! n, n - s, ..., and the states do not multiply with what the other s - 1 chains do.

mod build;
mod count;
mod layout;
mod places;
mod search;

use std::fmt::{self, Display, Formatter};

use layout::{Layout, State};
use num_bigint::BigInt;

use crate::judge::Outcome;

/// The index of a state.
type Id = u32;

#[derive(Debug)]
pub(crate) struct Automaton {
    layout: Layout,
    cuts: Vec<BigInt>,
    /// The outcomes of the heaps that have no state: those below [`Layout::first`].
    stateless: Vec<Outcome>,
    /// The states of the heaps from there to [`Layout::end`].
    small: Vec<Id>,
    states: Vec<State>,
    /// For each state.
    outcomes: Vec<Outcome>,
    /// For each state and each digit.
    children: Vec<Id>,
}

impl Automaton {
    pub(crate) fn modulus(&self) -> i64 {
        self.layout.modulus
    }

    fn children(&self, state: Id) -> &[Id] {
        let d = self.layout.d as usize;
        &self.children[state as usize * d..][..d]
    }

    /// Each state with each of its distinct children, and how many digits lead there.
    fn edges(&self) -> Vec<(Id, Id, u32)> {
        let (mut edges, mut digits) = (Vec::new(), vec![0; self.states.len()]);
        for state in 0..self.states.len() as Id {
            self.children(state).iter().for_each(|&child| digits[child as usize] += 1);
            let counts = self
                .children(state)
                .iter()
                .map(|&child| (state, child, std::mem::take(&mut digits[child as usize])));
            edges.extend(counts.filter(|edge| edge.2 > 0));
        }
        edges
    }

    /// The heaps that have a state and whose parent has none, ascending.
    fn roots(&self) -> impl Iterator<Item = (i64, Id)> {
        let (d, stride, first) = (self.layout.d, self.layout.stride, self.layout.first());
        // k*t for the digit k of each residue.
        let mut last_step = vec![0; d as usize];
        (0..d).for_each(|digit| last_step[(digit * stride % d) as usize] = digit * stride);
        let is_root = move |heap: i64| heap < d * first || heap - last_step[(heap % d) as usize] < d * first;
        (first..).zip(self.small.iter().copied()).filter(move |&(heap, _)| is_root(heap))
    }
}

/// The lines of a certificate.
impl Display for Automaton {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Layout { d, stride, behind, ahead, ref orbits, .. } = self.layout;
        write!(out, "stride {stride}\nbehind {behind}\nahead {ahead}\norbits")?;
        orbits.iter().try_for_each(|orbit| write!(out, " {}:{}", orbit.start, d * orbit.strides * stride))?;
        writeln!(out)?;
        for State { values, residue, place, marks } in &self.states {
            let values: String = values.iter().map(|&value| char::from(b'0' + value)).collect();
            write!(out, "state {values} {residue} {}", self.cuts[*place as usize])?;
            marks.iter().try_for_each(|mark| write!(out, " {}:{}", mark.orbit, mark.strides))?;
            writeln!(out)?;
        }
        Ok(())
    }
}
