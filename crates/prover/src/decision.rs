//! A question about every heap, and its answer.

use grundy_formula::Expr;
use grundy_solver::{Family, Limits};
use num_bigint::BigUint;

use crate::Error;
use crate::automaton::Automaton;
use crate::certificate::Draft;
use crate::effort::Effort;
use crate::fragment::Needs;
use crate::judge::{Judge, MOST_PREMISES, Property};
use crate::stretches::Stretches;

/// A claim about every heap n of a game, from a lower bound on.
///
/// In every formula, variable 0 is n, variable 1 is G and look-up 0 is G(...). Parameters must be
/// [bound](Expr::bind).
#[derive(Clone, Copy, Debug)]
pub struct Question<'a> {
    /// The game.
    pub family: &'a Family,
    /// What should be true in every case.
    pub claim: &'a Expr,
    /// Only the heaps at which this is true are cases. The claim is not evaluated at the others.
    pub filter: Option<&'a Expr>,
    /// Conditions for [`Decision::first_premise`]. Where one has no value, it counts as false.
    pub premises: &'a [Expr],
    /// No smaller heap is a case.
    pub from: &'a BigUint,
}

/// Exact numbers of heaps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// The heaps at which the claim is tested.
    pub cases: BigUint,
    /// The cases in which it is false.
    pub counterexamples: BigUint,
}

/// The truth of a claim at every heap.
#[derive(Debug)]
pub struct Decision {
    draft: Draft,
    proof: Proof,
}

#[derive(Debug)]
enum Proof {
    Automaton(Box<Automaton>),
    Periodicity(Stretches),
}

/// Decides a claim for every heap, or says what is in the way. The work is bounded: about a second.
pub fn decide(question: &Question<'_>, limits: &Limits) -> Result<Decision, Error> {
    if question.premises.len() > MOST_PREMISES {
        return Err(Error::out_of_reach("the claim has too many premises"));
    }
    let imark = match question.family {
        Family::Imark { subtract, divide } => match (&subtract[..], &divide[..]) {
            (&[s], &[d]) => Some((s, d)),
            (_, [_]) => return Err(Error::out_of_reach("the game has several numbers to subtract")),
            _ => return Err(Error::out_of_reach("the game has several divisors")),
        },
        _ => None,
    };
    let needs = Needs::of(question, imark.map(|(_, d)| d))?;
    let judge = Judge::new(question, needs.size);
    let proof = if let Some((s, d)) = imark {
        let mut effort = Effort::new(limits, "the automaton would be too large");
        Proof::Automaton(Box::new(Automaton::build(s, d, &needs, &judge, &mut effort)?))
    } else {
        let mut effort = Effort::new(limits, "the claim repeats too late to go through");
        Proof::Periodicity(Stretches::build(question.family, &needs, &judge, &mut effort)?)
    };
    Ok(Decision { draft: Draft::of(question, needs.cuts), proof })
}

impl Decision {
    /// `automaton` or `periodicity`.
    pub fn method(&self) -> &'static str {
        match self.proof {
            Proof::Automaton(_) => "automaton",
            Proof::Periodicity(_) => "periodicity",
        }
    }

    /// The smallest counterexamples, ascending, however large. Fewer than `most` means that there are no more.
    pub fn counterexamples(&self, most: usize) -> Vec<BigUint> {
        self.smallest(Property::Counterexample, most)
    }

    /// The cases and the counterexamples that are at most `to`.
    pub fn count(&self, to: &BigUint) -> Counts {
        let properties = [Property::Case, Property::Counterexample];
        let [cases, counterexamples] = match &self.proof {
            Proof::Automaton(automaton) => automaton.count(properties, to),
            Proof::Periodicity(stretches) => properties.map(|property| stretches.count(property, to)),
        };
        Counts { cases, counterexamples }
    }

    /// The least case, if there is any.
    pub fn first_case(&self) -> Option<BigUint> {
        self.smallest(Property::Case, 1).pop()
    }

    /// The least case in which the premise with this index is true, if there is any.
    pub fn first_premise(&self, index: usize) -> Option<BigUint> {
        self.smallest(Property::Premise(index), 1).pop()
    }

    /// The certificate of a claim without a counterexample. The verifier has accepted it, as a proof of this very
    /// game, claim and lower bound.
    pub fn certificate(&self) -> Result<String, Error> {
        if let Some(heap) = self.counterexamples(1).pop() {
            return Err(Error::OutOfReach(format!("the claim is false at n = {heap}")));
        }
        match &self.proof {
            Proof::Automaton(automaton) => self.draft.finish(automaton.modulus(), automaton),
            Proof::Periodicity(stretches) => self.draft.finish(stretches.modulus(), stretches),
        }
    }

    fn smallest(&self, property: Property, most: usize) -> Vec<BigUint> {
        match &self.proof {
            Proof::Automaton(automaton) => automaton.heaps(property).take(most).collect(),
            Proof::Periodicity(stretches) => stretches.heaps(property).take(most).collect(),
        }
    }
}
