//! The errors that a YAML file can have, worded for the person who typed it.

use super::Node;
use crate::diagnostic::{Diagnostic, Problems, Source, Span};

/// Returns the error for text that is not YAML, with a hint at the likely slip. `cause` is the
/// parser's own message, which is all that it says about an error.
pub(super) fn syntax_error(source: &Source, span: Span, cause: &str) -> Diagnostic {
    // What pasting from a web page or a chat leaves in a file, each with its hint.
    let pasted = [
        (
            ":\u{a0}",
            "a no-break space follows a colon, as in text from a web page: type a plain space",
        ),
        ("```", "remove the lines with ```"),
    ];
    let is_near = |mark: &str| {
        source
            .text
            .find(mark)
            .is_some_and(|at| source.line_of(at).abs_diff(source.line_of(span.start)) <= 1)
    };
    let is_at_closing_bracket = matches!(source.text.as_bytes().get(span.start), Some(b']' | b'}'));
    let hint = if let Some((_, hint)) = pasted.into_iter().find(|(mark, _)| is_near(mark)) {
        hint
    } else if is_at_closing_bracket && cause.contains("indentation") {
        "indent this closing bracket further than its key, or move it to the end of the line above"
    } else if cause.contains("tab") {
        "indent with spaces, not tabs"
    } else if cause.contains("escape") {
        "inside double quotes, write a backslash as \\\\"
    } else if cause.contains("quoted") {
        "end the text with the quote that it starts with, and write a quote inside it as \\\""
    } else if cause.contains("document") {
        "remove the `---` line"
    } else {
        "put text in \"double quotes\", leave a space after each colon, and line the keys up"
    };
    let message = format!("this is not valid YAML: {cause}");
    Diagnostic::error("yaml", message)
        .at(source.place(span))
        .hint(hint)
}

/// Whether a part of a file failed to parse because of an alias, whose anchor may be in another
/// part.
pub fn lacks_anchor(problems: &Problems) -> bool {
    problems
        .0
        .iter()
        .any(|problem| problem.message.contains("unknown anchor"))
}

/// Returns the error for a `node` that is valid YAML but not a valid value for its key.
pub fn bad_value(source: &Source, node: &Node<'_>, message: &str, hint: &str) -> Diagnostic {
    Diagnostic::error("bad-value", message)
        .at(source.place(node.span.clone()))
        .hint(hint)
}

/// Returns the error for a key or entry, described by `what`, that is written at the byte `first`
/// and again at `second`.
pub fn duplicate_error(source: &Source, what: &str, first: usize, second: Span) -> Diagnostic {
    let (one, other) = (source.line_of(first), source.line_of(second.start));
    Diagnostic::error(
        "duplicate",
        format!("{what} is there twice, on lines {one} and {other}"),
    )
    .at(source.place(second))
    .hint("keep one of the two")
}
