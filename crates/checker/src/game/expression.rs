//! Game expressions, such as `imark({3}, {4})`.

use std::sync::Arc;

use grundy_formula::Text;
use grundy_solver::octal::Octal;

use super::template::{Kind, Template};
use crate::input::{Names, NumberSet, one_line};
use crate::{Error, Source};

const EXAMPLES: [(&str, &str); 6] = [
    ("bar", "bar(x, z -> max(x, z) // 2)"),
    ("imark", "imark({3}, {4})"),
    ("subtraction", "subtraction({2, 5, 7})"),
    ("octal", "octal(0.77)"),
    ("nim", "nim(3)"),
    ("wythoff", "wythoff"),
];
pub(super) const MOST_COORDINATES: usize = 64;

/// Whether a text starts as a game expression does.
pub(super) fn is_known(text: &str) -> bool {
    EXAMPLES.iter().any(|game| game.0 == text.split('(').next().unwrap_or(text).trim())
}

pub(super) fn read(text: &Text, names: &Names, source: &Arc<Source>) -> Result<Template, Error> {
    let text = text.part(0..text.as_str().len());
    let written = text.as_str();
    let opening = written.find('(').unwrap_or(written.len());
    let name = text.part(0..opening);
    let Some((_, example)) = EXAMPLES.iter().find(|game| game.0 == name.as_str()) else {
        let error = Error::at(name.span(), format!("unknown game `{}`", name.as_str()));
        return Err(error.suggesting(name.as_str(), &EXAMPLES.map(|game| game.0)));
    };
    let malformed = || {
        Error::at(text.span(), format!("this is not how `{}` is written", name.as_str()))
            .with_help(format!("for example, `{example}`"))
    };
    let arguments = match written[opening..].strip_suffix(')') {
        Some(inner) => text.part(opening + 1..opening + inner.len()),
        None if opening == written.len() => text.part(opening..opening),
        None => return Err(malformed()),
    };
    let sets = || -> Result<Vec<_>, Error> {
        let sets = names.scope(&[])?.sets(&arguments)?;
        Ok(sets.into_iter().map(|items| NumberSet::new(items, &arguments, source)).collect())
    };
    let implied = |coordinate: &str| Text::in_document(coordinate, "", text.span());
    let heap = || vec![implied("n")];
    let (kind, coordinates) = match name.as_str() {
        "wythoff" if arguments.as_str().is_empty() => (Kind::Wythoff, vec![implied("x"), implied("y")]),
        _ if arguments.as_str().is_empty() => return Err(malformed()),
        "bar" => {
            let (mut axes, height) = split_arrow(&arguments).ok_or_else(malformed)?;
            if let Some(y) = axes.iter().find(|axis| axis.as_str() == "y") {
                return Err(Error::at(
                    y.span(),
                    "an axis cannot be called `y`: that is a bar's last coordinate",
                ));
            }
            let height = names.scope(&axes)?.number(&height)?;
            axes.push(implied("y"));
            (Kind::Bar(height), axes)
        }
        "octal" => {
            let octal = Octal::parse(arguments.as_str())
                .map_err(|error| Error::from(error).or_at(arguments.span()))?;
            (Kind::Octal(octal), heap())
        }
        game => match (game, sets()?.as_slice()) {
            ("imark", [subtract, divide]) => (Kind::Imark(subtract.clone(), divide.clone()), heap()),
            ("subtraction", [set]) => (Kind::Subtraction(set.clone()), heap()),
            ("nim", [heaps]) => {
                let heaps = usize::try_from(heaps.single(&[])?)
                    .ok()
                    .filter(|heaps| (1..=MOST_COORDINATES).contains(heaps));
                let heaps = heaps.ok_or_else(|| {
                    Error::at(arguments.span(), format!("Nim has 1 to {MOST_COORDINATES} heaps"))
                })?;
                (Kind::Nim(heaps), (1..=heaps).map(|heap| implied(&format!("x{heap}"))).collect())
            }
            _ => return Err(malformed()),
        },
    };
    Ok(Template {
        kind,
        coordinates,
        written: one_line(written),
        source: Arc::clone(source),
        span: text.span(),
    })
}

/// `x, z -> height`.
fn split_arrow(text: &Text) -> Option<(Vec<Text>, Text)> {
    let written = text.as_str();
    let (at, arrow) = ["->", "→", "↦"].into_iter().find_map(|arrow| Some((written.find(arrow)?, arrow)))?;
    let mut start = 0;
    let axes = written[..at].split(',').take(MOST_COORDINATES + 1).map(|axis| {
        start += axis.len() + 1;
        text.part(start - 1 - axis.len()..start - 1)
    });
    let axes: Vec<_> = axes.collect();
    (axes.len() < MOST_COORDINATES).then(|| (axes, text.part(at + arrow.len()..written.len())))
}
