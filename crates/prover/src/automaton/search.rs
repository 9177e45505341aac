//! Lists the heaps with a property in ascending order, however large they are.
//!
//! If the nearest state with the property is j digits away from the state of n, no descendant of n below
//! n * d^j has it. A best-first search of the forest with that bound visits little besides the answers' ancestors.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use num_bigint::BigUint;

use super::{Automaton, Id};
use crate::judge::Property;

/// A heap that has the property, or has a descendant with it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Lead {
    bound: BigUint,
    heap: BigUint,
    state: Id,
}

impl Automaton {
    /// The heaps with a property, ascending.
    pub(crate) fn heaps(&self, property: Property) -> impl Iterator<Item = BigUint> {
        let stateless = (0_u64..).zip(&self.stateless).filter(move |(_, outcome)| outcome.is(property));
        let with_state = std::iter::once_with(move || self.heaps_with_state(self.distances(property)));
        stateless.map(|(heap, _)| heap.into()).chain(with_state.flatten())
    }

    fn heaps_with_state(&self, distances: Vec<Option<u32>>) -> impl Iterator<Item = BigUint> {
        let (d, stride) = (self.layout.d as u64, self.layout.stride as u64);
        let is_hopeless = distances.iter().all(Option::is_none);
        let mut roots = self.roots().take(if is_hopeless { 0 } else { usize::MAX }).peekable();
        let mut leads = BinaryHeap::<Reverse<Lead>>::new();
        std::iter::from_fn(move || {
            let lead = |state: Id, heap: &dyn Fn() -> BigUint| {
                let (distance, heap) = (distances[state as usize]?, heap());
                Some(Reverse(Lead { bound: &heap * BigUint::from(d).pow(distance), heap, state }))
            };
            loop {
                let best = leads.peek().and_then(|best| i64::try_from(&best.0.bound).ok());
                if let Some((root, state)) = roots.next_if(|root| best.is_none_or(|best| root.0 < best)) {
                    leads.extend(lead(state, &|| (root as u64).into()));
                    continue;
                }
                let Reverse(Lead { bound, heap, state }) = leads.pop()?;
                let children = (0..).zip(self.children(state));
                leads.extend(
                    children.filter_map(|(digit, &child)| lead(child, &|| &heap * d + digit * stride)),
                );
                if bound == heap {
                    return Some(heap);
                }
            }
        })
    }

    /// For each state, the fewest digits that lead to a state with the property.
    fn distances(&self, property: Property) -> Vec<Option<u32>> {
        let mut distances: Vec<_> =
            self.outcomes.iter().map(|outcome| outcome.is(property).then_some(0)).collect();
        let mut pending: VecDeque<_> =
            (0..distances.len()).filter(|&state| distances[state].is_some()).collect();
        if pending.is_empty() {
            return distances;
        }
        let mut parents = vec![Vec::new(); distances.len()];
        self.edges().into_iter().for_each(|(parent, child, _)| parents[child as usize].push(parent as usize));
        while let Some(state) = pending.pop_front() {
            for &parent in &parents[state] {
                if distances[parent].is_none() {
                    distances[parent] = distances[state].map(|distance| distance + 1);
                    pending.push_back(parent);
                }
            }
        }
        distances
    }
}
