//! Messages: text with placeholders, plurals, choices by gender, emphasis and colour.
//!
//! The syntax is ICU MessageFormat's, except that an apostrophe is always an apostrophe and
//! literal braces are `{lbrace}` and `{rbrace}`.

mod format;
mod parse;
mod plural;

use std::ops::Range;

use crate::color::Color;
use crate::diagnostic::Diagnostic;

pub use format::Styled;
pub use plural::{Forms, reached_forms};

/// The names that mean something in a message by themselves, and so cannot be variables.
pub const RESERVED: [&str; 6] = [
    "lbrace",
    "rbrace",
    "em",
    "color",
    "speaker_gender",
    "player_gender",
];

/// Of one text. Laying out a longer one would take seconds.
pub const MAX_TEXT_BYTES: usize = 64 << 10;

/// The value of a placeholder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value<'a> {
    Number(i64),
    /// A gender, one of an enum's words, `true` or `false`.
    Word(&'a str),
}

/// Gives placeholders their values.
pub trait Values {
    fn get(&self, name: &str) -> Option<Value<'_>>;
}

impl<const N: usize> Values for [(&str, Value<'_>); N] {
    fn get(&self, name: &str) -> Option<Value<'_>> {
        self.iter()
            .find(|(known, _)| *known == name)
            .map(|&(_, value)| value)
    }
}

/// How part of a line stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    Emphasis,
    Color(Color),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message<'a>(Vec<Part<'a>>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part<'a> {
    Text(&'a str),
    /// The `#` of a plural.
    Count,
    Placeholder(Placeholder<'a>),
    Marked(Mark, Message<'a>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placeholder<'a> {
    pub name: &'a str,
    pub kind: Kind,
    /// The forms of a plural or a select, of which one is `other`.
    pub forms: Vec<(&'a str, Message<'a>)>,
    span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Plain,
    /// `grouped` is off for codes and years, which take no thousands separator.
    Number {
        grouped: bool,
    },
    Plural {
        ordinal: bool,
        offset: i64,
    },
    Select,
}

/// Why a message cannot be shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// `malformed-message` or `unknown-placeholder`.
    pub code: &'static str,
    pub message: String,
    pub hint: String,
    /// The bytes of the message that are at fault.
    pub span: Range<usize>,
}

impl Fault {
    /// As an error in `text`, which may use the variables `known`.
    pub fn explain<'a>(&self, text: &str, known: impl Iterator<Item = &'a str>) -> Diagnostic {
        let name = text
            .get(self.span.clone())
            .unwrap_or_default()
            .trim_start_matches('{')
            .trim();
        let known = known
            .chain(RESERVED)
            .filter(|_| self.code == "unknown-placeholder");
        Diagnostic::error(self.code, &self.message).suggest(name, known, &self.hint)
    }
}

impl<'a> Message<'a> {
    /// Parses `text` and checks all its forms against `values`, not only those that they select.
    pub fn checked(text: &'a str, values: &dyn Values) -> Result<Self, Fault> {
        let message = Self::parse(text)?;
        for Placeholder {
            name, kind, span, ..
        } in message.placeholders()
        {
            let (code, message, hint) = match (values.get(name), kind) {
                (None, _) => (
                    "unknown-placeholder",
                    format!("there is no variable `{name}`"),
                    "a placeholder names a `var` of the scripts, exactly, and is never translated",
                ),
                (Some(Value::Word(_)), Kind::Number { .. } | Kind::Plural { .. }) => (
                    "malformed-message",
                    format!("`{name}` is not a number"),
                    "use `select` for a gender or a word",
                ),
                _ => continue,
            };
            return Err(Fault {
                code,
                message,
                hint: hint.to_owned(),
                span: span.clone(),
            });
        }
        Ok(message)
    }

    /// Every part, at any depth, in the order written.
    fn parts(&self) -> Vec<&Part<'a>> {
        let mut all = Vec::new();
        for part in &self.0 {
            all.push(part);
            match part {
                Part::Placeholder(placeholder) => {
                    all.extend(placeholder.forms.iter().flat_map(|(_, form)| form.parts()));
                }
                Part::Marked(_, inner) => all.extend(inner.parts()),
                Part::Text(_) | Part::Count => {}
            }
        }
        all
    }

    /// Every placeholder, at any depth.
    pub fn placeholders(&self) -> impl Iterator<Item = &Placeholder<'a>> {
        self.parts().into_iter().filter_map(|part| match part {
            Part::Placeholder(placeholder) => Some(placeholder),
            _ => None,
        })
    }

    /// The names whose values it prints, and does not merely choose a form by.
    pub fn shown_names(&self) -> Vec<&'a str> {
        let counts = |(_, form): &(&str, Self)| form.parts().contains(&&Part::Count);
        let shown = self
            .placeholders()
            .filter(|placeholder| match placeholder.kind {
                Kind::Plain | Kind::Number { .. } => true,
                Kind::Plural { .. } => placeholder.forms.iter().any(counts),
                Kind::Select => false,
            });
        shown.map(|placeholder| placeholder.name).collect()
    }

    /// The names whose values `base` prints, and this makes no use of.
    pub fn dropped_from<'b>(&self, base: &'b str) -> Vec<&'b str> {
        let mut shown = Message::parse(base)
            .map(|base| base.shown_names())
            .unwrap_or_default();
        shown.retain(|name| {
            self.placeholders()
                .all(|placeholder| placeholder.name != *name)
        });
        shown
    }

    /// Every piece of literal text, in all forms.
    pub fn literals(&self) -> impl Iterator<Item = &'a str> {
        self.parts().into_iter().filter_map(|part| match part {
            Part::Text(text) => Some(*text),
            _ => None,
        })
    }
}

pub fn within_limit(text: &str) -> Result<(), Diagnostic> {
    let too_long = || {
        Diagnostic::error(
            "limit",
            format!("this text is over {} KB long", MAX_TEXT_BYTES >> 10),
        )
        .hint("look for a quote that is not closed, or split the line")
    };
    (text.len() <= MAX_TEXT_BYTES).ok_or_else(too_long)
}

/// Whether `text` is sure to be shown just as it is.
pub fn is_plain(text: &str) -> bool {
    memchr::memchr2(b'{', b'}', text.as_bytes()).is_none()
}
