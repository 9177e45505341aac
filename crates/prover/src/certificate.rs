//! Writes certificates, and lets none out that the verifier has not accepted.

use std::collections::BTreeSet;
use std::fmt::Display;

use grundy_formula::{Expr, Node, Variable};
use grundy_solver::Family;
use grundy_verify::{Statement, verify};
use num_bigint::BigInt;

use crate::fragment::{HEAP, VALUE};
use crate::{Error, Question};

/// What a certificate says of its question.
#[derive(Debug)]
pub(crate) struct Draft {
    family: Family,
    statement: Statement,
    cuts: BTreeSet<BigInt>,
}

impl Draft {
    pub(crate) fn of(question: &Question<'_>, cuts: BTreeSet<BigInt>) -> Draft {
        let statement = Statement {
            claim: print(question.claim),
            filter: question.filter.map(print).filter(|filter| filter != "true"),
            from: question.from.clone().into(),
        };
        Draft { family: question.family.clone(), statement, cuts }
    }

    /// The certificate whose last lines are `proof`.
    pub(crate) fn finish(&self, modulus: i64, proof: &dyn Display) -> Result<String, Error> {
        let Statement { claim, filter, from } = &self.statement;
        let filter = filter.as_ref().map_or(String::new(), |filter| format!("where {filter}\n"));
        let cuts: String = self.cuts.iter().map(|cut| format!(" {cut}")).collect();
        let body = format!("claim {claim}\n{filter}from {from}\nmodulus {modulus}\ncuts{cuts}\n{proof}");
        certify(&self.family, Some(&self.statement), &body)
    }
}

/// The certificate with these lines between the game and the end.
pub(crate) fn certify(family: &Family, statement: Option<&Statement>, body: &str) -> Result<String, Error> {
    let game = name(family);
    let text = format!("grundy certificate 1\ngame {game}\n{body}end\n");
    let fault = match verify(&text) {
        Ok(established) if established.game == game && established.statement.as_ref() == statement => {
            return Ok(text);
        }
        Ok(established) => format!("a certificate for {game} establishes something else: {established}"),
        Err(rejection) if rejection.is_refusal() => {
            return Err(Error::out_of_reach("the verifier would take too long"));
        }
        Err(rejection) => format!("the verifier rejects the certificate for {game}: {rejection}"),
    };
    Err(grundy_solver::Error::Disagreement(fault).into())
}

fn name(family: &Family) -> String {
    let set = |numbers: &[i64]| numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
    match family {
        Family::Imark { subtract, divide } => format!("imark({{{}}}, {{{}}})", set(subtract), set(divide)),
        Family::Subtraction(moves) => format!("subtraction({{{}}})", set(moves)),
        Family::Octal(digits) => {
            let after: String = digits[1..].iter().map(u8::to_string).collect();
            format!("octal({}.{after:0<1})", digits[0])
        }
        _ => unreachable!("no other family is decided"),
    }
}

/// A formula with the heap called n and its value G, whatever their names were.
fn print(formula: &Expr) -> String {
    fn rename(node: &Node) -> Option<Node> {
        let named = |slot, name: &str| Variable { slot, name: name.into() };
        match node {
            Node::Variable(Variable { slot: HEAP, .. }) => Some(Node::Variable(named(HEAP, "n"))),
            Node::Variable(Variable { slot: VALUE, .. }) => Some(Node::Variable(named(VALUE, "G"))),
            Node::Lookup(lookup, heap) => Some(Node::Lookup(
                named(lookup.slot, "G"),
                heap.iter().map(|part| part.replace(&rename)).collect(),
            )),
            _ => None,
        }
    }
    formula.replace(&rename).to_string()
}
