//! Writes text as a YAML scalar that reads back as the same text.

use std::fmt::Write;

/// Words that some reader of YAML takes for something other than text, in any letter case.
const RESERVED: [&str; 12] = [
    "~", "null", "true", "false", "yes", "no", "on", "off", ".inf", ".nan", "<<", "=",
];

/// Where a value stands, which decides what it may contain without quotes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Context {
    /// Outside all brackets and braces.
    Block,
    /// Inside `[ ]` or `{ }`.
    Flow,
}

/// Whether `c` can be written only as an escape.
fn needs_escape(c: char) -> bool {
    c.is_control()
        || matches!(
            c,
            '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
        )
}

/// Whether some reader of YAML would take `text` for a number, a date, a truth value or nothing.
fn looks_like_other_type(text: &str) -> bool {
    let unsigned = text.trim_start_matches(['+', '-']);
    let is_numeric = || {
        unsigned.replace('_', "").parse::<f64>().is_ok()
            || matches!(unsigned.get(..2), Some("0x" | "0o" | "0b"))
            || unsigned.chars().all(|c| "0123456789:._-".contains(c))
    };
    RESERVED
        .iter()
        .any(|word| word.eq_ignore_ascii_case(unsigned))
        || (unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.') && is_numeric())
}

/// Whether `text` reads as itself with no quotes around it.
pub(super) fn can_be_plain(text: &str, context: Context) -> bool {
    !text.is_empty()
        && text.trim() == text
        && !text.starts_with(|c: char| "-?:,[]{}#&*!|>'\"%@`".contains(c))
        && !text.starts_with("...")
        && !text.ends_with(':')
        && !text.contains(": ")
        && !text.contains(" #")
        && !text.contains(needs_escape)
        && (context == Context::Block || !text.contains([',', '[', ']', '{', '}', ':', '?']))
        && !looks_like_other_type(text)
}

/// Returns `text` in single quotes, or in double quotes if it needs an escape.
pub(super) fn single_quoted(text: &str) -> String {
    if text.contains(needs_escape) {
        quoted(text)
    } else {
        format!("'{}'", text.replace('\'', "''"))
    }
}

/// Returns `text` in double quotes, on one line. All that can be typed is left as it is.
pub fn quoted(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    out.push('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            '\n' => out += "\\n",
            '\t' => out += "\\t",
            _ if needs_escape(c) => _ = write!(out, "\\u{:04x}", u32::from(c)),
            _ => out.push(c),
        }
    }
    out + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_would_read_as_something_else_cannot_be_plain() {
        let others = "No ~ 007 1e3 +.inf 0x1F 1_000 12:30 2027-01-08 #fff *a - a: ...";
        for text in others.split(' ').chain(["", " a", "a #b", "a: b", "a\nb"]) {
            assert!(!can_be_plain(text, Context::Block), "{text}");
        }
        for text in ["images/a.png", "3fa2c1d0", "door == open", "it's", "y", "é"] {
            assert!(can_be_plain(text, Context::Flow), "{text}");
        }
        assert!(can_be_plain("a, b", Context::Block) && !can_be_plain("a, b", Context::Flow));
    }
}
