//! The `[game]` table.

use std::sync::Arc;

use grundy_formula::{Expr, Text};
use grundy_solver::Play;
use grundy_solver::rules::{Rule, Rules};

use super::expression::MOST_COORDINATES;
use super::template::{Kind, Template};
use crate::claim::refuse_stray_key;
use crate::input::{Entry, Names, one_line};
use crate::{Error, Source};

const GAME_KEYS: &[&str] = &["position", "moves", "where", "play", "define"];

#[derive(Clone, Debug)]
pub(super) struct RuleTable {
    moves: Vec<(String, grundy_formula::Move)>,
    pub(super) exists: Option<Expr>,
    play: Play,
    /// The table's own keys as inline TOML, and its definitions.
    inline: String,
    names: Names,
}

impl RuleTable {
    pub(super) fn read(entry: &Entry, names: &Names, source: &Arc<Source>) -> Result<Template, Error> {
        let fields = entry.table()?;
        fields
            .entries
            .iter()
            .filter(|field| !GAME_KEYS.contains(&field.name()))
            .try_for_each(refuse_stray_key)?;
        fields.allow_only(GAME_KEYS)?;
        let texts = |key| {
            entry.require(key)?.items().iter().map(|item| item.text().cloned()).collect::<Result<Vec<_>, _>>()
        };
        let (coordinates, moves) = (texts("position")?, texts("moves")?);
        if !(1..=MOST_COORDINATES).contains(&coordinates.len()) {
            let message = format!("a position has 1 to {MOST_COORDINATES} coordinates");
            return Err(Error::at(entry.require("position")?.span, message));
        }
        let mut names = names.clone();
        names.define(fields.table("define")?)?;
        let (scope, exists) = (names.scope(&coordinates)?, fields.text("where")?);
        let plays = [("normal", Play::Normal), ("misere", Play::Misere), ("misère", Play::Misere)];
        let play = fields.get("play").map_or(Ok(Play::Normal), |play| play.choice(&plays))?;

        let list =
            |texts: &[Text]| texts.iter().map(|text| quote(text.as_str())).collect::<Vec<_>>().join(", ");
        let mut inline = format!("position = [{}], moves = [{}]", list(&coordinates), list(&moves));
        inline.extend(exists.map(|exists| format!(", where = {}", quote(exists.as_str()))));
        inline.extend((play == Play::Misere).then_some(", play = \"misere\""));

        let read_move =
            |text: &Text| Ok((one_line(text.as_str()), scope.game_move(text, coordinates.len())?));
        let moves = moves.iter().map(read_move).collect::<Result<_, Error>>()?;
        let exists = exists.map(|exists| scope.condition(exists)).transpose()?;
        let table = RuleTable { moves, exists, play, inline, names };
        let written = table.expression(&[]);
        Ok(Template {
            kind: Kind::Table(table),
            coordinates,
            written,
            source: Arc::clone(source),
            span: entry.key.span(),
        })
    }

    pub(super) fn rules(&self, coordinates: Vec<String>, parameters: &[i64]) -> Result<Rules, Error> {
        let first = coordinates.len();
        let rules = self
            .moves
            .iter()
            .map(|(text, rule)| Rule { text: text.clone(), game_move: rule.bind(first, parameters) });
        let exists = self.exists.as_ref().map(|exists| exists.bind(first, parameters));
        Ok(Rules::new(coordinates, rules.collect(), exists, self.play)?)
    }

    /// The table as one line of TOML, in which the parameters have become definitions.
    pub(super) fn expression(&self, parameters: &[i64]) -> String {
        let values =
            self.names.parameters.iter().zip(parameters).map(|(name, value)| (name, value.to_string()));
        let formulas = self.names.definitions.iter().map(|(head, body)| (head, quote(body.as_str())));
        let definitions: Vec<_> =
            values.chain(formulas).map(|(head, body)| format!("{} = {body}", quote(head.as_str()))).collect();
        if definitions.is_empty() {
            return format!("{{{}}}", self.inline);
        }
        format!("{{{}, define = {{{}}}}}", self.inline, definitions.join(", "))
    }
}

/// A formula that parses has no quotes, backslashes or control characters to escape.
fn quote(formula: &str) -> String {
    format!("\"{}\"", one_line(formula))
}
