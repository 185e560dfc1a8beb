//! Recognises *slips*: translations that were typed into `locale.yaml` in a way that cannot be
//! meant as the text, such as `todo` or a text in curly quotes.

use crate::locale::LanguageId;

/// The opening and closing quotes that editors and keyboards put in place of `"`.
const QUOTES: [(&str, &str); 7] = [
    ("“", "”"),
    ("”", "”"),
    ("„", "“"),
    ("„", "”"),
    ("«", "»"),
    ("“", "\""),
    ("\"", "\""),
];

/// How a slip is read.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Slip<'a> {
    /// The text that was meant, which is empty if the line is not translated.
    Meant(&'a str),
    /// A `TODO` with words after it, which may be a translation or a reminder.
    Unclear,
}

/// How a value is written in YAML.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quoting {
    /// With no quotes.
    Bare,
    /// In straight quotes or as a block, which says that it is meant as text.
    Quoted,
}

/// Returns the slip in `typed`, a translation into `language`, if it has one. `base` gives the text
/// that was to be translated, and is called only if that is needed.
pub(super) fn find<'a, 'base>(
    typed: &'a str,
    quoting: Quoting,
    language: &LanguageId,
    base: impl Fn() -> &'base str,
) -> Option<Slip<'a>> {
    if !typed.is_empty() && typed.trim_start().is_empty() && !base().trim().is_empty() {
        return Some(Slip::Meant(""));
    }
    if quoting == Quoting::Quoted {
        return None;
    }
    if let Some(inner) = unquoted(typed) {
        let is_quotation = base().trim_start().starts_with(is_quote);
        return (!is_quotation).then_some(Slip::Meant(inner));
    }
    let (word, rest) = typed.split_at_checked("todo".len())?;
    if !word.eq_ignore_ascii_case("todo") || rest.starts_with(char::is_alphanumeric) {
        return None;
    }
    // In these languages it is the word for "all".
    let is_word = matches!(language.locale().id.language.as_str(), "es" | "pt" | "gl");
    let starts_small = |text: &str| text.starts_with(char::is_lowercase);
    let translates_base =
        || base().split(' ').count() <= 3 && starts_small(word) == starts_small(base());
    match unquoted(rest.trim_start()) {
        Some(inner) if word == "TODO" => Some(Slip::Meant(inner)),
        _ if rest.is_empty() && !(is_word && translates_base()) => Some(Slip::Meant("")),
        _ if word == "TODO" && !is_word => Some(Slip::Unclear),
        _ => None,
    }
}

fn is_quote(c: char) -> bool {
    "\"'“”„‘’‚«»‹›「『".contains(c)
}

/// Returns what is between the quotes, if one pair goes round all of `text`.
fn unquoted(text: &str) -> Option<&str> {
    QUOTES.iter().find_map(|(open, close)| {
        let inner = text.strip_circumfix(open, close)?;
        (!inner.contains(open) && !inner.contains(close)).then_some(inner.trim())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_depends_on_the_language_the_base_text_and_the_quoting() {
        let slip = |typed, quoting, language: &str, base: &'static str| {
            find(typed, quoting, &language.parse().unwrap(), || base)
        };
        for (typed, language, base, expected) in [
            ("« Salut. »", "fr", "Hello.", Some(Slip::Meant("Salut."))),
            ("« Salut. »", "fr", "“Hello.”", None),
            ("“Oui” ou “non”", "fr", "Yes or no", None),
            (
                "TODO \"Salut.\"",
                "fr",
                "Hello.",
                Some(Slip::Meant("Salut.")),
            ),
            ("TODO ask Marie", "fr", "Hello.", Some(Slip::Unclear)),
            ("Todo", "fr", "Everything", Some(Slip::Meant(""))),
            ("Todo", "es", "Everything", None),
            ("todo", "es", "Everything", Some(Slip::Meant(""))),
            ("Todos", "fr", "Everyone", None),
        ] {
            assert_eq!(
                slip(typed, Quoting::Bare, language, base),
                expected,
                "{typed}"
            );
            assert_eq!(
                slip(typed, Quoting::Quoted, language, base),
                None,
                "{typed}"
            );
        }
    }
}
