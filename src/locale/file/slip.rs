//! Translations that were typed into `locale.yaml` in a way that cannot be meant as the text.

use crate::locale::LanguageId;

/// The quotes that editors and keyboards put in place of `"`.
const QUOTES: [(&str, &str); 7] = [
    ("“", "”"),
    ("”", "”"),
    ("„", "“"),
    ("„", "”"),
    ("«", "»"),
    ("“", "\""),
    ("\"", "\""),
];

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Slip<'a> {
    /// What it stands for, which is empty if the line is not translated.
    Meant(&'a str),
    /// A `TODO` with words after it, which may be a translation or a reminder.
    Unclear,
}

/// The slip in `typed`, if it has one. `is_bare` says that it has no YAML quotes around it.
/// `base` gives the line's base text.
pub(super) fn find<'a, 'base>(
    typed: &'a str,
    is_bare: bool,
    language: &LanguageId,
    base: impl Fn() -> &'base str,
) -> Option<Slip<'a>> {
    if !typed.is_empty() && typed.trim_start().is_empty() && !base().trim().is_empty() {
        return Some(Slip::Meant(""));
    }
    if !is_bare {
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

/// What is between one pair of quotes that go round all of `text`.
fn unquoted(text: &str) -> Option<&str> {
    QUOTES.iter().find_map(|(open, close)| {
        let inner = text.strip_circumfix(open, close)?;
        (!inner.contains(open) && !inner.contains(close)).then_some(inner.trim())
    })
}
