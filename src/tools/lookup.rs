//! `dragoman text`: finds what a player would read for one *base text* (a line as the scripts have
//! it), after any fallback to another language and with its placeholders filled in.

use crate::diagnostic::{Diagnostic, Problems, Result};
use crate::game::{Game, MessageValues};
use crate::locale::message::Message;
use crate::locale::{Catalog, Formatted, LanguageIndex, Line, Value, Values};
use crate::project::cast;

/// The line to look up, as the command line gives it.
pub struct Query<'a> {
    /// The base text.
    pub text: &'a str,
    /// The line's `@context`, which tells apart lines that have the same text, or empty.
    pub context: &'a str,
    /// A speaker or a place in the game, or empty. If the line has a translation that is only for
    /// that one, it is used.
    pub only: &'a str,
    /// The name and value of each placeholder that is given. The last of a name wins.
    pub values: &'a [(String, String)],
}

/// The values of placeholders: those of the query, or else those at the start of a new game. A
/// gender that neither has is `other`.
struct PlaceholderValues<'a> {
    values: &'a [(String, String)],
    /// The values at the start of a new game. `None` if there is no game.
    scope: Option<MessageValues<'a>>,
}

impl Values for PlaceholderValues<'_> {
    fn get(&self, name: &str) -> Option<Value<'_>> {
        let given = self.values.iter().rfind(|(known, _)| known == name);
        let given = given.map(|(_, value)| value.parse().map_or(Value::Word(value), Value::Number));
        let gender =
            || matches!(name, "speaker_gender" | "player_gender").then_some(Value::Word("other"));
        given
            .or_else(|| self.scope.as_ref()?.get(name))
            .or_else(gender)
    }
}

/// Returns the text of `query` in `language`, and a warning if the game has no such line. Fails if
/// the base text is malformed, or has a placeholder with no value. `game` is `None` for a folder
/// that has nothing but a `locale.yaml`.
pub fn text<'c>(
    catalog: &'c Catalog,
    game: Option<&Game>,
    language: LanguageIndex,
    query: &Query<'_>,
) -> Result<(Formatted<'c>, Problems)> {
    let mut line = Line {
        speaker: query.only,
        ..Line::in_context(query.text, query.context)
    };
    let vars = game.map(Game::initial_vars).unwrap_or_default();
    let used = game.and_then(|game| game.lines.values().find(|used| used.key == line.key));
    let scope = game.map(|game| {
        let speaker = game
            .characters
            .find(query.only)
            .or_else(|| game.speakers(used?).first().copied());
        MessageValues {
            speaker: speaker.unwrap_or(game.start_player),
            ..MessageValues::at_start(game, &vars)
        }
    });
    let values = PlaceholderValues {
        values: query.values,
        scope,
    };
    if let Err(fault) = Message::checked(query.text, &values) {
        let hint = if fault.code == "unknown-placeholder" {
            "give it a value: NAME=VALUE".to_owned()
        } else {
            fault.hint
        };
        return Err(Diagnostic::error(fault.code, fault.message)
            .hint(hint)
            .into());
    }
    let mut warnings = Problems::default();
    if used.is_none() && line.keys().all(|key| catalog.find(key).is_none()) {
        let problem = Diagnostic::warning(
            "unknown-line",
            "the game has no such line, so it is shown as it is",
        );
        warnings.push(
            problem.hint("the base text must match exactly; a line with a context needs --context"),
        );
    }
    // As in play, a translation is not shown for a speaker of a gender that it was not made for.
    if let Some((game, scope)) = game.zip(scope) {
        let uses = game
            .lines
            .iter()
            .filter(|(_, used)| used.key == line.key && used.speaker().is_some());
        let mut looked_up =
            uses.map(|(id, _)| cast::lookup(game, catalog, id, Some(scope.speaker)));
        line.is_recast = looked_up.next().is_some_and(|used| used.is_recast);
    }
    Ok((catalog.format(language, &line, &values), warnings))
}
