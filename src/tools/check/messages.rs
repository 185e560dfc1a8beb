//! Checks the syntax and placeholders of lines and translations.
//!
//! A message is a text that may have placeholders, such as `{coins, plural, one {# coin} other {#
//! coins}}`. This finds malformed messages, placeholders that are unknown or dropped, and forms
//! that are missing or can never be chosen.
//!
//! A line's *base text* is its text in the language that the scripts are written in. A *form* is
//! one of the alternatives in a placeholder, such as `one` above.

use foldhash::HashMap;

use super::Texts;
use crate::diagnostic::Diagnostic;
use crate::game::{GENDERS, Game, MessageValues, VarKind};
use crate::locale::message::{Forms, Placeholder, PlaceholderKind, is_plain, reached_forms};
use crate::locale::{EngineText, LanguageId, LanguageIndex};
use crate::project::parse_translation;

/// Returns the problems in the messages of `languages`. Translations under review, which may no
/// longer fit their line, are skipped since players do not see them.
pub(super) fn check(texts: &Texts<'_>, languages: &[LanguageIndex]) -> Vec<Diagnostic> {
    let game = texts.game.as_ref().map(|&(game, _)| game);
    let vars = game.map(Game::initial_vars).unwrap_or_default();
    let checker = |language: LanguageIndex| MessageChecker {
        game,
        vars: &vars,
        language: &texts.catalog.languages()[language].id,
        needed_forms: HashMap::default(),
    };
    let mut problems = Vec::new();
    // The base text is checked in the scripts, so that a problem points at where to mend it.
    if let Some((game, inventory)) = &texts.game
        && languages.contains(&LanguageIndex::BASE)
    {
        let mut checker = checker(LanguageIndex::BASE);
        for line in inventory.units[..inventory.shared]
            .iter()
            .filter_map(|unit| unit.uses.first())
            .map(|&line| &game.lines[line])
        {
            problems.extend(
                checker
                    .check(&line.text, &line.text, None)
                    .into_iter()
                    .map(|problem| problem.at(game.place(&line.origin)).about(checker.language)),
            );
        }
    }
    let mut checkers: Vec<MessageChecker<'_>> = languages.iter().copied().map(checker).collect();
    for entry in texts.catalog.lines() {
        let (base, engine) = (entry.base(), entry.engine());
        for (&language, checker) in languages.iter().zip(&mut checkers) {
            let is_checked_in_script =
                language == LanguageIndex::BASE && game.is_some() && !entry.is_engine();
            let translation = entry.translation(language);
            if !is_checked_in_script && translation.review.is_none() {
                problems.extend(
                    checker
                        .check(translation.text, base, engine)
                        .into_iter()
                        .map(|problem| texts.at_translation(problem, &entry, language)),
                );
            }
        }
    }
    problems
}

/// Checks the messages of one language.
struct MessageChecker<'a> {
    /// `None` if the scripts do not compile, and so the variables are not known.
    game: Option<&'a Game>,
    /// The values that the game's variables start with.
    vars: &'a [i32],
    language: &'a LanguageId,
    /// A cache of the plural forms besides `other` that a variable can need, by its least value,
    /// its greatest value and whether the plural is ordinal.
    needed_forms: HashMap<(i64, i64, bool), Forms>,
}

impl MessageChecker<'_> {
    /// Returns the problems in `text`, a translation of `base`, with no place set. `engine` says
    /// which of the engine's own texts, such as a menu label, it is, if any.
    fn check(&mut self, text: &str, base: &str, engine: Option<EngineText>) -> Vec<Diagnostic> {
        if text.is_empty() || (is_plain(text) && is_plain(base)) {
            return Vec::new();
        }
        let scope = self
            .game
            .map(|game| MessageValues::at_start(game, self.vars));
        let message = match parse_translation(text, engine, scope) {
            Ok(message) => message,
            Err(fault) => {
                return vec![
                    fault.explain(text, self.game.iter().flat_map(|game| game.vars.names())),
                ];
            }
        };
        let mut problems: Vec<Diagnostic> = message
            .placeholders()
            .filter_map(|placeholder| self.check_forms(placeholder))
            .collect();
        for name in message.dropped_from(base) {
            let problem = Diagnostic::warning(
                "dropped-placeholder",
                format!("the base text shows `{name}`, and this translation does not"),
            );
            problems.push(problem.hint(format!("put {{{name}}} where its value belongs")));
        }
        problems.dedup();
        problems
    }

    /// Returns a problem if a plural lacks a form that its variable can need, or if a `select` has
    /// a form that its variable can never match.
    fn check_forms(&mut self, placeholder: &Placeholder<'_>) -> Option<Diagnostic> {
        let Placeholder {
            name, kind, forms, ..
        } = placeholder;
        let var = self
            .game
            .and_then(|game| Some(&game.vars[game.vars.find(name)?].kind));
        match (*kind, var) {
            (PlaceholderKind::Plural { ordinal, offset }, Some(VarKind::Number { min, max })) => {
                let has = |form: &str| forms.iter().any(|&(known, _)| known == form);
                let (min, max) = (i64::from(*min) - offset, i64::from(*max) - offset);
                let needed_forms = self
                    .needed_forms
                    .entry((min, max, ordinal))
                    .or_insert_with(|| reached_forms(self.language, min..=max, ordinal));
                let example = |values: &Vec<i64>| {
                    values
                        .iter()
                        .map(|value| value + offset)
                        .find(|value| !has(&format!("={value}")))
                };
                let lacking = needed_forms.iter().filter(|(form, _)| !has(form));
                let lacking: Vec<String> = lacking
                    .filter_map(|(form, values)| {
                        Some(format!("`{form}` (for {})", example(values)?))
                    })
                    .collect();
                let message = format!(
                    "{} needs more plural forms for `{name}`: {}",
                    self.language,
                    lacking.join(", ")
                );
                (!lacking.is_empty()).then(|| {
                    Diagnostic::warning("missing-plural", message)
                        .hint("add each like the others: few {...}")
                })
            }
            (PlaceholderKind::Select, _) => {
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
