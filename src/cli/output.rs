//! Prints messages and problems to standard error, in every build.
//!
//! Write errors are ignored, so that a command still finishes if its output is piped to a program
//! that exits early, such as `head`.

use std::fmt::Display;
use std::io::Write;

use foldhash::HashMap;

use crate::diagnostic::{Diagnostic, Problems};

/// The most errors of one kind that are shown in full. The rest are only counted.
const MAX_ERRORS: usize = 50;
/// The most warnings of one kind that are shown in full.
pub(super) const MAX_WARNINGS: usize = 5;

/// Prints a line to standard error. Its colours are kept only on a terminal.
pub(super) fn print_message(text: impl Display) {
    _ = writeln!(anstream::stderr(), "{text}");
}

/// Prints `problems` to standard error, as [`format_problems`] lays them out.
pub(super) fn print_problems(problems: &Problems) {
    if !problems.0.is_empty() {
        print_message(format_problems(problems).trim_end());
    }
}

/// Returns each problem with its source line. Past the limit for a kind, which is one code in one
/// language, the rest of that kind are only counted.
pub(super) fn format_problems(problems: &Problems) -> String {
    let limit = |problem: &Diagnostic| {
        if problem.is_error() {
            MAX_ERRORS
        } else {
            MAX_WARNINGS
        }
    };
    let mut counts: HashMap<(&str, &str), usize> = HashMap::default();
    let (mut text, mut truncated_kinds) = (String::new(), Vec::new());
    for problem in &problems.0 {
        let kind = (
            problem.code,
            problem.language.as_deref().unwrap_or_default(),
        );
        let count = counts.entry(kind).or_default();
        *count += 1;
        if *count <= limit(problem) {
            text += &(problem.render() + "\n\n");
        } else if *count == limit(problem) + 1 {
            truncated_kinds.push((kind, limit(problem)));
        }
    }
    for (kind @ (code, language), shown) in truncated_kinds {
        let language = if language.is_empty() {
            String::new()
        } else {
            format!(" in {language}")
        };
        text += &format!(
            "and {} more of the kind `{code}`{language}\n",
            counts[&kind] - shown
        );
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn problems_past_the_limit_are_counted_for_each_code_and_language() {
        let warning = |language: &str| Diagnostic {
            severity: crate::diagnostic::Severity::Warning,
            language: Some(language.into()),
            ..Diagnostic::error("missing-glyph", format!("no glyph in {language}"))
        };
        let problems = [
            vec![warning("fr"); MAX_WARNINGS + 2],
            vec![warning("de"); MAX_WARNINGS],
        ];
        let text = format_problems(&Problems(problems.concat()));
        assert_eq!(text.matches("no glyph in fr").count(), MAX_WARNINGS);
        assert_eq!(text.matches("no glyph in de").count(), MAX_WARNINGS);
        assert!(text.ends_with("\n\nand 2 more of the kind `missing-glyph` in fr\n"));
    }
}
