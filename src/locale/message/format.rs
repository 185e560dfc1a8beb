//! A [`Message`] and its values to text, by CLDR's rules for the language.

use std::ops::Range;

use icu_decimal::DecimalFormatter;
use icu_decimal::options::GroupingStrategy;

use super::plural::{OTHER, PluralRules, PluralType};
use super::{Kind, Mark, Message, Part, Placeholder, Value, Values};
use crate::locale::LanguageId;

/// Text, and the parts of it that stand out. An inner mark comes after the one around it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Styled {
    pub text: String,
    pub marks: Vec<(Range<usize>, Mark)>,
}

impl Message<'_> {
    /// The text in `language`. A placeholder with no value takes its `other` form, and shows as
    /// its name in braces.
    pub fn format(&self, language: &LanguageId, values: &dyn Values) -> Styled {
        self.write(language, values, None)
    }

    /// The same, with its words, and not its values, passed through `change`.
    pub fn format_with(
        &self,
        language: &LanguageId,
        values: &dyn Values,
        change: &dyn Fn(&str) -> String,
    ) -> Styled {
        self.write(language, values, Some(change))
    }

    fn write(
        &self,
        language: &LanguageId,
        values: &dyn Values,
        change: Option<&dyn Fn(&str) -> String>,
    ) -> Styled {
        let mut writer = Writer {
            language,
            values,
            change,
            out: Styled::default(),
        };
        writer.message(self, Ok(0));
        writer.out
    }
}

struct Writer<'a> {
    language: &'a LanguageId,
    values: &'a dyn Values,
    change: Option<&'a dyn Fn(&str) -> String>,
    out: Styled,
}

impl Writer<'_> {
    /// `count` is what `#` stands for, or else the name that has no value.
    fn message(&mut self, message: &Message<'_>, count: Result<i64, &str>) {
        for part in &message.0 {
            match part {
                Part::Text(text) => {
                    self.out.text += self
                        .change
                        .map(|change| change(text))
                        .as_deref()
                        .unwrap_or(text)
                }
                Part::Count => match count {
                    Ok(number) => self.number(number, true),
                    Err(name) => self.out.text += &format!("{{{name}}}"),
                },
                Part::Placeholder(placeholder) => self.placeholder(placeholder, count),
                Part::Marked(mark, inner) => {
                    let (start, position) = (self.out.text.len(), self.out.marks.len());
                    self.message(inner, count);
                    self.out
                        .marks
                        .insert(position, (start..self.out.text.len(), *mark));
                }
            }
        }
    }

    fn placeholder<'m>(&mut self, placeholder: &Placeholder<'m>, mut count: Result<i64, &'m str>) {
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
            (Kind::Plain, Some(Value::Word(word))) => return self.out.text.push_str(word),
            (Kind::Plain, Some(Value::Number(number))) => return self.number(number, true),
            (Kind::Number { grouped }, Some(Value::Number(n))) => return self.number(n, grouped),
            (Kind::Select, Some(Value::Word(word))) => form(&|name| name == word),
            (Kind::Select, Some(Value::Number(number))) => form(&|name| is_number(name, number)),
            (Kind::Plural { ordinal, offset }, Some(Value::Number(number))) => {
                count = Ok(number.saturating_sub(offset));
                let rules = PluralRules::new(self.language, PluralType::from_ordinal(ordinal));
                let category = rules.form_for(number.saturating_sub(offset));
                form(&|name| is_number(name, number)).or_else(|| form(&|name| name == category))
            }
            (Kind::Plural { .. }, None) => {
                count = Err(placeholder.name);
                None
            }
            (Kind::Plain | Kind::Number { .. }, None) => {
                return self.message(&Message(vec![Part::Count]), Err(placeholder.name));
            }
            _ => None,
        };
        if let Some(form) = chosen.or_else(|| form(&|name| name == OTHER)) {
            self.message(form, count);
        }
    }

    fn number(&mut self, number: i64, grouped: bool) {
        let grouping = if grouped {
            GroupingStrategy::Auto
        } else {
            GroupingStrategy::Never
        };
        let text = DecimalFormatter::try_new(self.language.locale().into(), grouping.into())
            .map_or_else(
                |_| number.to_string(),
                |f| f.format(&number.into()).to_string(),
            );
        self.out.text.push_str(&text);
    }
}
