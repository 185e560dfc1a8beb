//! Formats a [`Message`]: chooses its forms and prints its values, by CLDR's rules for the
//! language.
//!
//! A *form* is one of the alternative texts of a `plural` or a `select`, such as `one {# key}`.

use std::ops::Range;

use icu_decimal::DecimalFormatter;
use icu_decimal::options::GroupingStrategy;

use super::plural::{OTHER, PluralRules, PluralType};
use super::{Mark, Message, Part, Placeholder, PlaceholderKind, Value, Values};
use crate::locale::LanguageId;

/// A formatted message: its text, and the parts of that which are emphasised or coloured.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Styled {
    /// The text, without tags.
    pub text: String,
    /// The style of each byte range that has one. An inner mark comes after the one around it.
    pub marks: Vec<(Range<usize>, Mark)>,
}

impl Message<'_> {
    /// Formats the message as text in `language`. A placeholder with no value takes its `other`
    /// form, and shows as its name in braces.
    pub fn format(&self, language: &LanguageId, values: &dyn Values) -> Styled {
        self.write(language, values, None)
    }

    /// Does as [`Self::format`], and passes the literal text, but not the values, through
    /// `transform`.
    pub fn format_with(
        &self,
        language: &LanguageId,
        values: &dyn Values,
        transform: &dyn Fn(&str) -> String,
    ) -> Styled {
        self.write(language, values, Some(transform))
    }

    /// Formats the message, with its literal text passed through `transform` if there is one.
    fn write(
        &self,
        language: &LanguageId,
        values: &dyn Values,
        transform: Option<&dyn Fn(&str) -> String>,
    ) -> Styled {
        let mut writer = MessageWriter {
            language,
            values,
            transform,
            out: Styled::default(),
        };
        writer.write_message(self, Count::Number(0));
        writer.out
    }
}

/// What `#` prints inside a plural's form: the number that is being counted.
#[derive(Clone, Copy)]
enum Count<'a> {
    Number(i64),
    /// The name of a variable that has no value. It is shown in braces.
    Unknown(&'a str),
}

/// Builds up the formatted text of one message.
struct MessageWriter<'a> {
    language: &'a LanguageId,
    values: &'a dyn Values,
    /// Changes each piece of literal text, as a pseudo-language for testing layout does.
    transform: Option<&'a dyn Fn(&str) -> String>,
    out: Styled,
}

impl MessageWriter<'_> {
    /// Appends `message`. `count` belongs to the innermost plural around it.
    fn write_message(&mut self, message: &Message<'_>, count: Count<'_>) {
        for part in &message.0 {
            match part {
                Part::Text(text) => {
                    self.out.text += self
                        .transform
                        .map(|transform| transform(text))
                        .as_deref()
                        .unwrap_or(text)
                }
                Part::Count => match count {
                    Count::Number(number) => self.write_number(number, GroupingStrategy::Auto),
                    Count::Unknown(name) => self.out.text += &format!("{{{name}}}"),
                },
                Part::Placeholder(placeholder) => self.write_placeholder(placeholder, count),
                Part::Marked(mark, inner) => {
                    let (start, position) = (self.out.text.len(), self.out.marks.len());
                    self.write_message(inner, count);
                    self.out
                        .marks
                        .insert(position, (start..self.out.text.len(), *mark));
                }
            }
        }
    }

    /// Appends the value of `placeholder`, or the form that its value chooses.
    fn write_placeholder<'m>(&mut self, placeholder: &Placeholder<'m>, mut count: Count<'m>) {
        let form = |wanted: &dyn Fn(&str) -> bool| {
            placeholder
                .forms
                .iter()
                .find(|(name, _)| wanted(name))
                .map(|(_, form)| form)
        };
        let is_number =
            |name: &str, number: i64| name.trim_start_matches('=').parse() == Ok(number);
        let chosen = match (placeholder.kind, self.values.get(placeholder.name)) {
            (PlaceholderKind::Plain, Some(Value::Word(word))) => {
                return self.out.text.push_str(word);
            }
            (PlaceholderKind::Plain, Some(Value::Number(number))) => {
                return self.write_number(number, GroupingStrategy::Auto);
            }
            (PlaceholderKind::Number { grouped }, Some(Value::Number(n))) => {
                let grouping = if grouped {
                    GroupingStrategy::Auto
                } else {
                    GroupingStrategy::Never
                };
                return self.write_number(n, grouping);
            }
            (PlaceholderKind::Select, Some(Value::Word(word))) => form(&|name| name == word),
            (PlaceholderKind::Select, Some(Value::Number(number))) => {
                form(&|name| is_number(name, number))
            }
            (PlaceholderKind::Plural { ordinal, offset }, Some(Value::Number(number))) => {
                count = Count::Number(number.saturating_sub(offset));
                let rules = PluralRules::new(self.language, PluralType::from_ordinal(ordinal));
                let category = rules.form_for(number.saturating_sub(offset));
                form(&|name| is_number(name, number)).or_else(|| form(&|name| name == category))
            }
            (PlaceholderKind::Plural { .. }, None) => {
                count = Count::Unknown(placeholder.name);
                None
            }
            (PlaceholderKind::Plain | PlaceholderKind::Number { .. }, None) => {
                return self.write_message(
                    &Message(vec![Part::Count]),
                    Count::Unknown(placeholder.name),
                );
            }
            _ => None,
        };
        if let Some(form) = chosen.or_else(|| form(&|name| name == OTHER)) {
            self.write_message(form, count);
        }
    }

    /// Appends `number` in the language's own digits and separators.
    fn write_number(&mut self, number: i64, grouping: GroupingStrategy) {
        let text = DecimalFormatter::try_new(self.language.locale().into(), grouping.into())
            .map_or_else(
                |_| number.to_string(),
                |f| f.format(&number.into()).to_string(),
            );
        self.out.text.push_str(&text);
    }
}
