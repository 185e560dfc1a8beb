//! Matches the tokens of one line against the forms of the grammar.
//!
//! Each form is tried in turn, with and without each of its optional parts. If none fits, the error
//! is that of the attempts which got furthest along the line.

use super::cursor::Cursor;
use super::expr::expression;
use super::grammar::{Part, Rule, Slot};
use super::lexer::{TokenKind, unquote};
use super::{Argument, Value};
use crate::diagnostic::{Diagnostic, Span};
use crate::game::Facing;

/// The longest time that a statement can give.
const MAX_SECONDS: f32 = 3600.0;

/// The rule that fits a line best, and what was read for it.
pub(super) struct Match {
    pub rule: &'static Rule,
    pub arguments: Vec<Argument>,
    /// Why the line does not fit the rule, if it does not.
    pub error: Option<Diagnostic>,
}

/// Returns the first of `rules` that fits the line, or else the nearest. `None` if there are none.
pub(super) fn best_match(cursor: Cursor<'_>, rules: &[&'static Rule]) -> Option<Match> {
    let mut furthest = None;
    for &rule in rules {
        let mut attempt = Attempt {
            rule,
            arguments: Vec::new(),
            furthest: &mut furthest,
        };
        if attempt.parts(cursor, &rule.parts) {
            let arguments = attempt.arguments;
            return Some(Match {
                rule,
                arguments,
                error: None,
            });
        }
    }
    furthest.map(
        |Failure {
             rule,
             arguments,
             cursor,
             expected,
             error,
         }| {
            let error = error.unwrap_or_else(|| cursor.expected(&alternatives(&expected, rule)));
            Match {
                rule,
                arguments,
                error: Some(error.or_hint(usage(rules))),
            }
        },
    )
}

/// Returns the hint that shows an example of each of `rules`.
pub(super) fn usage(rules: &[&Rule]) -> String {
    let examples: Vec<&str> = rules.iter().map(|rule| rule.example).collect();
    format!("write it like: {}", examples.join(", or "))
}

/// Returns a phrase such as "`in`, `away` or `at`". A `None` is the end of the line. `rule` is the
/// form that came nearest.
fn alternatives(expected: &[Option<Slot>], rule: &Rule) -> String {
    let mut phrases: Vec<String> = Vec::new();
    for slot in expected {
        let phrase = match slot {
            Some(Slot::Text) if rule.form.contains(" ID ") => {
                "its name in double quotes".to_owned()
            }
            Some(slot) => slot.describe(),
            None => "the end of the line".to_owned(),
        };
        if !phrases.contains(&phrase) {
            phrases.push(phrase);
        }
    }
    match &phrases[..] {
        [first @ .., last] if !first.is_empty() && !last.contains(" or ") => {
            format!("{} or {last}", first.join(", "))
        }
        _ => phrases.join(", "),
    }
}

/// The point furthest along the line at which an attempt has failed.
struct Failure<'a> {
    /// The first rule that got this far, and the arguments that it had read.
    rule: &'static Rule,
    arguments: Vec<Argument>,
    cursor: Cursor<'a>,
    /// What any attempt could have gone on with. `None` is the end of the line.
    expected: Vec<Option<Slot>>,
    /// A more exact error, if an argument started here but was malformed.
    error: Option<Diagnostic>,
}

/// The state of matching one rule.
struct Attempt<'a, 'f> {
    rule: &'static Rule,
    arguments: Vec<Argument>,
    furthest: &'f mut Option<Failure<'a>>,
}

impl<'a> Attempt<'a, '_> {
    /// Whether the rest of the line fits `parts`. If so, their arguments have been added.
    fn parts(&mut self, cursor: Cursor<'a>, parts: &[Part]) -> bool {
        let Some((part, rest)) = parts.split_first() else {
            if !cursor.is_at_end() {
                self.fail(cursor, None, None);
            }
            return cursor.is_at_end();
        };
        // An optional part is left out if the line ends here, or has the keyword that follows that
        // part. So in `walk to`, the word `to` is not taken for a character.
        let next = rest.first().map(|next| next.slots[0]);
        let is_at_next = matches!(next, Some(Slot::Keyword(word)) if cursor.peek(0) == word);
        if part.is_optional && (cursor.is_at_end() || is_at_next) {
            return self.parts(cursor, rest);
        }
        let count = self.arguments.len();
        if self
            .slots(cursor, &part.slots)
            .is_some_and(|after| self.parts(after, rest))
        {
            return true;
        }
        self.arguments.truncate(count);
        part.is_optional && self.parts(cursor, rest)
    }

    /// Reads an argument for each of `slots`, and returns the cursor after them.
    fn slots(&mut self, mut cursor: Cursor<'a>, slots: &[Slot]) -> Option<Cursor<'a>> {
        for &slot in slots {
            let is_first_keyword = cursor.position == 0 && matches!(slot, Slot::Keyword(_));
            match argument(&mut cursor, slot) {
                Ok(Some(_)) if is_first_keyword => {}
                Ok(Some((span, value))) => {
                    // A large game has 100,000 statements, and most have one or two arguments.
                    self.arguments.reserve_exact(1);
                    self.arguments.push(Argument { slot, span, value });
                }
                failed => {
                    self.fail(cursor, Some(slot), failed.err());
                    return None;
                }
            }
        }
        Some(cursor)
    }

    /// Records that this attempt needed `expected` at `cursor`, unless another has got further.
    fn fail(&mut self, cursor: Cursor<'a>, expected: Option<Slot>, error: Option<Diagnostic>) {
        self.furthest
            .take_if(|failure| failure.cursor.position < cursor.position);
        let failure = self.furthest.get_or_insert_with(|| Failure {
            rule: self.rule,
            arguments: self.arguments.clone(),
            cursor,
            expected: Vec::new(),
            error: None,
        });
        if failure.cursor.position == cursor.position {
            failure.expected.push(expected);
            failure.error = failure.error.take().or(error);
        }
    }
}

/// Reads the argument for `slot`. It is `None` if something else comes next, and an error if the
/// argument is there but malformed.
fn argument(cursor: &mut Cursor<'_>, slot: Slot) -> Result<Option<(Span, Value)>, Diagnostic> {
    let start = cursor.span().start;
    let word = |span: Option<Span>| span.map(|_| Value::Word);
    let value = match slot {
        Slot::Text => return text(cursor),
        Slot::Keyword(keyword) => cursor.eat(keyword).then_some(Value::Word),
        Slot::Direction => Facing::ALL
            .iter()
            .any(|facing| cursor.eat(facing.name()))
            .then_some(Value::Word),
        Slot::Object | Slot::Subject => word(cursor.object()),
        Slot::Sound => word(cursor.path()),
        Slot::Seconds => seconds(cursor)?.map(Value::Seconds),
        Slot::Value | Slot::Amount | Slot::Condition => {
            Some(Value::Expr(Box::new(expression(cursor)?)))
        }
        Slot::Type => var_type(cursor)?,
        Slot::Constant if cursor.is_at_number() => Some(Value::Integer(cursor.integer()?)),
        Slot::Constant
        | Slot::Id
        | Slot::Who
        | Slot::Character
        | Slot::Item
        | Slot::Room
        | Slot::Closeup
        | Slot::Spot
        | Slot::Mark
        | Slot::Animation
        | Slot::Block
        | Slot::Var
        | Slot::Verb
        | Slot::Gender => word(cursor.take(TokenKind::Word)),
    };
    Ok(value.map(|value| (cursor.since(start), value)))
}

/// Reads a quoted text with its `@context`.
fn text(cursor: &mut Cursor<'_>) -> Result<Option<(Span, Value)>, Diagnostic> {
    let Some(span) = cursor.take(TokenKind::Quoted) else {
        return Ok(None);
    };
    if unquote(&cursor.source.text[span.clone()]).trim().is_empty() {
        return Err(cursor.error(span, "this text is empty"));
    }
    let context = match cursor.eat("@") {
        true => cursor.path().ok_or_else(|| cursor.expected("a context"))?,
        false => span.end..span.end,
    };
    Ok(Some((span, Value::Text { context })))
}

fn seconds(cursor: &mut Cursor<'_>) -> Result<Option<f32>, Diagnostic> {
    let Some(span) = cursor.take(TokenKind::Number) else {
        return Ok(None);
    };
    match cursor.source.text[span.clone()].parse() {
        Ok(seconds) if seconds <= MAX_SECONDS => Ok(Some(seconds)),
        _ => Err(cursor.error(
            span,
            format!("expected a number of seconds, up to {MAX_SECONDS}, here"),
        )),
    }
}

/// Reads the type of a variable: `0..9` or `calm | angry`.
fn var_type(cursor: &mut Cursor<'_>) -> Result<Option<Value>, Diagnostic> {
    if cursor.is_at_number() {
        let min = cursor.integer()?;
        cursor.expect("..")?;
        let (span, max) = (cursor.span(), cursor.integer()?);
        if max < min {
            return Err(cursor.error(span, "the range ends before it starts"));
        }
        return Ok(Some(Value::Range { min, max }));
    }
    let Some(first) = cursor.take(TokenKind::Word) else {
        return Ok(None);
    };
    let (mut words, text) = (vec![first], &cursor.source.text);
    while cursor.eat("|") {
        let word = cursor.word("a word")?;
        if words
            .iter()
            .any(|known| text[known.clone()] == text[word.clone()])
        {
            return Err(cursor.error(word, "this word is there twice"));
        }
        words.push(word);
    }
    Ok(Some(Value::Words(words)))
}
