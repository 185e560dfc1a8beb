//! Messages: text with placeholders, plurals, choices by gender, emphasis and colour.
//!
//! The syntax is ICU MessageFormat's, except that an apostrophe is always an apostrophe and
//! literal braces are `{lbrace}` and `{rbrace}`.
//!
//! A *form* is one of the alternative texts of a `plural` or a `select`, such as `one {# key}`.

mod format;
mod parse;
mod plural;

use std::ops::Range;

use crate::color::Color;
use crate::diagnostic::Diagnostic;

pub use format::Styled;
#[cfg(feature = "tools")]
pub(crate) use plural::exported_rules;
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

/// The length limit of one text. Laying out a longer one would take seconds.
pub const MAX_TEXT_BYTES: usize = 64 << 10;

/// The value of a placeholder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value<'a> {
    /// An integer.
    Number(i64),
    /// A gender, one of an enum's words, `true` or `false`.
    Word(&'a str),
}

/// Gives placeholders their values.
pub trait Values {
    /// Returns the value of the variable `name`, if there is such a variable.
    fn get(&self, name: &str) -> Option<Value<'_>>;
}

impl<const N: usize> Values for [(&str, Value<'_>); N] {
    fn get(&self, name: &str) -> Option<Value<'_>> {
        self.iter()
            .find(|(known, _)| *known == name)
            .map(|&(_, value)| value)
    }
}

/// A style for part of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// `{em}…{/em}`.
    Emphasis,
    /// `{color #ffcc66}…{/color}`.
    Color(Color),
}

/// A parsed text, which [`Message::format`] turns into what a player reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message<'a>(Vec<Part<'a>>);

/// One piece of a message.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Part<'a> {
    Text(&'a str),
    /// The `#` in a plural's form, which prints the number.
    Count,
    Placeholder(Placeholder<'a>),
    /// The text between a pair of tags.
    Marked(Mark, Message<'a>),
}

/// A use of a variable in a message, such as `{n}` or `{n, plural, …}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placeholder<'a> {
    /// The name of the variable.
    pub name: &'a str,
    /// What is done with the variable's value.
    pub kind: PlaceholderKind,
    /// The forms of a plural or a select by name, of which one is `other`. Other kinds have none.
    pub forms: Vec<(&'a str, Message<'a>)>,
    /// The bytes of the message from the opening brace to the end of the name.
    span: Range<usize>,
}

/// What a [`Placeholder`] does with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaceholderKind {
    /// `{name}` prints it.
    Plain,
    /// `{name, number}` prints it, and requires a number.
    Number {
        /// Whether it has thousands separators. Codes and years do not.
        grouped: bool,
    },
    /// `plural` and `selectordinal` choose a form by the language's plural rules.
    Plural {
        /// Whether it is a `selectordinal`, for a rank such as "2nd".
        ordinal: bool,
        /// What is subtracted from the value before the rules apply and `#` prints it.
        offset: i64,
    },
    /// `select` chooses the form that is named as the value.
    Select,
}

/// Why a message cannot be shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The code of the diagnostic: `malformed-message` or `unknown-placeholder`.
    pub code: &'static str,
    /// What is wrong, in a translator's words.
    pub message: String,
    /// What to do about it.
    pub hint: String,
    /// The bytes of the message that are at fault.
    pub span: Range<usize>,
}

impl Fault {
    /// Returns this fault of `text` as an error. For an unknown placeholder it suggests the nearest
    /// of the variables `known`.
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
                (
                    Some(Value::Word(_)),
                    PlaceholderKind::Number { .. } | PlaceholderKind::Plural { .. },
                ) => (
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

    /// Returns every part, at any depth, in the order written.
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

    /// Returns every placeholder, at any depth.
    pub fn placeholders(&self) -> impl Iterator<Item = &Placeholder<'a>> {
        self.parts().into_iter().filter_map(|part| match part {
            Part::Placeholder(placeholder) => Some(placeholder),
            _ => None,
        })
    }

    /// Returns the variables whose values it prints, and not those that only choose a form.
    pub fn shown_names(&self) -> Vec<&'a str> {
        let counts = |(_, form): &(&str, Self)| form.parts().contains(&&Part::Count);
        let shown = self
            .placeholders()
            .filter(|placeholder| match placeholder.kind {
                PlaceholderKind::Plain | PlaceholderKind::Number { .. } => true,
                PlaceholderKind::Plural { .. } => placeholder.forms.iter().any(counts),
                PlaceholderKind::Select => false,
            });
        shown.map(|placeholder| placeholder.name).collect()
    }

    /// Returns the variables that `base`, the original text, prints, and that this translation of
    /// it does not use at all.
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

    /// Returns every piece of literal text, in all forms.
    pub fn literals(&self) -> impl Iterator<Item = &'a str> {
        self.parts().into_iter().filter_map(|part| match part {
            Part::Text(text) => Some(*text),
            _ => None,
        })
    }
}

/// Fails if `text` is longer than [`MAX_TEXT_BYTES`].
pub fn check_length(text: &str) -> Result<(), Diagnostic> {
    let too_long = || {
        Diagnostic::error(
            "limit",
            format!("this text is over {} KB long", MAX_TEXT_BYTES >> 10),
        )
        .hint("look for a quote that is not closed, or split the line")
    };
    (text.len() <= MAX_TEXT_BYTES).ok_or_else(too_long)
}

/// Whether `text` has no braces, and so is shown just as it is without being parsed.
pub fn is_plain(text: &str) -> bool {
    memchr::memchr2(b'{', b'}', text.as_bytes()).is_none()
}
