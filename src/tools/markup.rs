//! Escapes text for the HTML and XML files that the tools write, so that a game's text can never be
//! taken for markup.

/// Returns `text` in a form that is safe between tags and inside a quoted attribute. A character
/// that XML cannot hold becomes U+FFFD.
pub(super) fn escape(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => out += "&amp;",
            '<' => out += "&lt;",
            '>' => out += "&gt;",
            '"' => out += "&quot;",
            '\'' => out += "&#39;",
            // A parser would turn a literal carriage return into a line feed.
            '\r' => out += "&#13;",
            _ if is_forbidden(c) => out.push(char::REPLACEMENT_CHARACTER),
            _ => out.push(c),
        }
    }
    out
}

/// Whether XML 1.0 has no way to write `c`, not even as a character reference.
pub(super) fn is_forbidden(c: char) -> bool {
    (c < ' ' && !matches!(c, '\t' | '\n' | '\r')) || matches!(c, '\u{fffe}' | '\u{ffff}')
}
