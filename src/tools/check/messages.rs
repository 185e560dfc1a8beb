//! Malformed messages, placeholders that are unknown or dropped, and missing plural forms.

use foldhash::HashMap;

use super::Texts;
use crate::diagnostic::Diagnostic;
use crate::game::{GENDERS, Game, Scope, VarKind};
use crate::locale::message::{Forms, Kind, Placeholder, is_plain, reached_forms};
use crate::locale::{EngineText, LanguageId, LanguageIndex};
use crate::project::checked;

pub(super) fn check(texts: &Texts<'_>, languages: &[LanguageIndex]) -> Vec<Diagnostic> {
    let game = texts.game.as_ref().map(|&(game, _)| game);
    let vars = game.map(Game::initial_vars).unwrap_or_default();
    let checker = |language: LanguageIndex| Checker {
        game,
        vars: &vars,
        id: &texts.catalog.languages()[language].id,
        reached: HashMap::default(),
    };
    let mut found = Vec::new();
    if let Some((game, inventory)) = &texts.game
        && languages.contains(&LanguageIndex::BASE)
    {
        let mut checker = checker(LanguageIndex::BASE);
        for line in inventory.units[..inventory.shared]
            .iter()
            .filter_map(|unit| unit.uses.first())
            .map(|&line| &game.lines[line])
        {
            found.extend(
                checker
                    .check(&line.text, &line.text, None)
                    .into_iter()
                    .map(|problem| problem.at(game.place(&line.origin)).about(checker.id)),
            );
        }
    }
    let mut checkers: Vec<Checker<'_>> = languages.iter().copied().map(checker).collect();
    for entry in texts.catalog.lines() {
        let (base, engine) = (entry.base(), entry.engine());
        for (&language, checker) in languages.iter().zip(&mut checkers) {
            let is_checked_above =
                language == LanguageIndex::BASE && game.is_some() && !entry.is_engine();
            let translation = entry.translation(language);
            if !is_checked_above && translation.review.is_none() {
                let problems = checker.check(translation.text, base, engine);
                found.extend(
                    problems
                        .into_iter()
                        .map(|problem| texts.about(problem, &entry, language)),
                );
            }
        }
    }
    found
}

struct Checker<'a> {
    game: Option<&'a Game>,
    vars: &'a [i32],
    id: &'a LanguageId,
    /// For a range of numbers and a kind of plural, its values that are not `other`, by form.
    reached: HashMap<(i64, i64, bool), Forms>,
}

impl Checker<'_> {
    fn check(&mut self, text: &str, base: &str, engine: Option<EngineText>) -> Vec<Diagnostic> {
        if text.is_empty() || (is_plain(text) && is_plain(base)) {
            return Vec::new();
        }
        let scope = self.game.map(|game| Scope::at_start(game, self.vars));
        let message = match checked(text, engine, scope) {
            Ok(message) => message,
            Err(fault) => {
                return vec![
                    fault.explain(text, self.game.iter().flat_map(|game| game.vars.names())),
                ];
            }
        };
        let mut found: Vec<Diagnostic> = message
            .placeholders()
            .filter_map(|placeholder| self.forms(placeholder))
            .collect();
        for name in message.dropped_from(base) {
            let problem = Diagnostic::warning(
                "dropped-placeholder",
                format!("the base text shows `{name}`, and this translation does not"),
            );
            found.push(problem.hint(format!("put {{{name}}} where its value belongs")));
        }
        found.dedup();
        found
    }

    fn forms(&mut self, placeholder: &Placeholder<'_>) -> Option<Diagnostic> {
        let Placeholder {
            name, kind, forms, ..
        } = placeholder;
        let var = self
            .game
            .and_then(|game| Some(&game.vars[game.vars.find(name)?].kind));
        match (*kind, var) {
            (Kind::Plural { ordinal, offset }, Some(VarKind::Number { min, max })) => {
                let has = |form: &str| forms.iter().any(|&(known, _)| known == form);
                let (min, max) = (i64::from(*min) - offset, i64::from(*max) - offset);
                let reached = self
                    .reached
                    .entry((min, max, ordinal))
                    .or_insert_with(|| reached_forms(self.id, min..=max, ordinal));
                let example = |values: &Vec<i64>| {
                    values
                        .iter()
                        .map(|value| value + offset)
                        .find(|value| !has(&format!("={value}")))
                };
                let lacking = reached.iter().filter(|(form, _)| !has(form));
                let lacking: Vec<String> = lacking
                    .filter_map(|(form, values)| {
                        Some(format!("`{form}` (for {})", example(values)?))
                    })
                    .collect();
                let message = format!(
                    "{} needs more plural forms for `{name}`: {}",
                    self.id,
                    lacking.join(", ")
                );
                (!lacking.is_empty()).then(|| {
                    Diagnostic::warning("missing-plural", message)
                        .hint("add each like the others: few {...}")
                })
            }
            (Kind::Select, _) => {
                let words: Vec<&str> = match var {
                    Some(VarKind::Words(words)) => words.iter().map(String::as_str).collect(),
                    Some(VarKind::Flag) => vec!["true", "false"],
                    None if name.ends_with("_gender") => GENDERS.to_vec(),
                    _ => return None,
                };
                let (form, _) = forms
                    .iter()
                    .find(|(form, _)| *form != "other" && !words.contains(form))?;
                let problem =
                    Diagnostic::error("unknown-form", format!("`{name}` is never `{form}`"));
                Some(problem.suggest(
                    form,
                    words.iter().copied(),
                    format!(
                        "it is one of: {}; these words are never translated",
                        words.join(", ")
                    ),
                ))
            }
            _ => None,
        }
    }
}
