//! Errors and warnings about a user's files.
//!
//! A [`Diagnostic`] is one problem: a code, a place, what is wrong and what to do about it.
//! [`Problems`] is a list of them, so that one run can report all that it finds.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

/// A range of bytes in a [`Source`].
pub type Span = Range<usize>;

/// The result of anything that reads a user's files.
pub type Result<T> = std::result::Result<T, Problems>;

/// How many bytes of a long line are quoted on each side of where a problem starts.
const EXCERPT_BYTES: usize = 400;

/// How serious a problem is. Errors sort before warnings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Breaks the game, or is certainly wrong.
    Error,
    /// Is probably a mistake, or unfinished work. The game still runs.
    Warning,
}

/// Where a problem is: a file and, if it is known, a line in it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Place {
    /// The name that messages call the file by, such as `data/game.yaml`.
    pub file: String,
    /// The number of the line, counted from 1.
    pub line: Option<usize>,
    /// The line's text, and the part of it to underline.
    #[serde(skip)]
    excerpt: Option<(String, Span)>,
}

impl Place {
    /// Returns the place that is the whole of `file`.
    pub fn file(file: impl fmt::Display) -> Self {
        Self {
            file: file.to_string(),
            ..Self::default()
        }
    }

    /// Returns the same file and line, without the line's text.
    pub fn without_excerpt(self) -> Self {
        Self {
            excerpt: None,
            ..self
        }
    }

    /// Returns the place of a line, counted from 1. To quote the line too, use [`Source::place`].
    pub fn line(file: impl fmt::Display, line: usize) -> Self {
        Self {
            line: Some(line),
            ..Self::file(file)
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}", self.file),
            None => f.write_str(&self.file),
        }
    }
}

/// The text of a user's file, with the name that messages call it by.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// The name that messages call the file by.
    pub name: String,
    /// The whole contents of the file.
    pub text: String,
    /// The byte offset of each line. It is computed for the first problem that needs it.
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// Makes a source from a file's name and contents.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
            line_starts: OnceLock::new(),
        }
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let after_breaks = memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|at| at + 1);
            std::iter::once(0).chain(after_breaks).collect()
        })
    }

    /// Returns the number, counted from 1, of the line that holds byte `offset`.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// Returns the place of `span`, with its first line quoted. The span may run past the end of
    /// the text.
    pub fn place(&self, span: Span) -> Place {
        let start = self.text.floor_char_boundary(span.start);
        let line = self.line_of(start);
        let line_start = self.line_starts()[line - 1];
        let from = self
            .text
            .floor_char_boundary(start.saturating_sub(EXCERPT_BYTES))
            .max(line_start);
        let to = self.text.floor_char_boundary(start + EXCERPT_BYTES);
        let quoted = self.text[from..to].lines().next().unwrap_or_default();
        let inside = |at: usize| quoted.floor_char_boundary(at.max(start) - from);
        let excerpt = (quoted.to_owned(), inside(start)..inside(span.end));
        Place {
            excerpt: Some(excerpt),
            ..Place::line(&self.name, line)
        }
    }
}

/// One error or warning. Its serialised form is what commands print as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    /// Whether it is an error or a warning.
    pub severity: Severity,
    /// The name of this kind of problem, such as `unknown-name`. `docs/errors.md` lists them.
    pub code: &'static str,
    /// What is wrong, in the user's terms.
    pub message: String,
    /// Where it is, if it is in a file.
    #[serde(flatten)]
    pub place: Option<Box<Place>>,
    /// What to do about it.
    pub hint: Option<Box<str>>,
    /// The id of the language that it is about, if it is about only one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<Box<str>>,
}

impl Diagnostic {
    /// Makes an error with no place or hint.
    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            code,
            message: message.into(),
            place: None,
            hint: None,
            language: None,
        }
    }

    /// Makes a warning with no place or hint.
    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(code, message)
        }
    }

    /// Sets where the problem is.
    pub fn at(self, place: Place) -> Self {
        Self {
            place: Some(Box::new(place)),
            ..self
        }
    }

    /// Sets the advice on what to do about it.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self {
            hint: Some(hint.into().into()),
            ..self
        }
    }

    /// Sets the hint, unless it has one already.
    pub fn or_hint(self, hint: impl Into<String>) -> Self {
        if self.hint.is_some() {
            self
        } else {
            self.hint(hint)
        }
    }

    /// Sets the language that the problem is about, so that `check --lang` can filter by it.
    pub fn about(self, language: impl fmt::Display) -> Self {
        Self {
            language: Some(language.to_string().into()),
            ..self
        }
    }

    /// Sets the hint to "did you mean…?" if `wrong` looks like a typo for one of `known`, and else
    /// to `otherwise`.
    pub fn suggest<'a>(
        self,
        wrong: &str,
        known: impl IntoIterator<Item = &'a str>,
        otherwise: impl Into<String>,
    ) -> Self {
        match likely_meant(wrong, known) {
            Some(meant) => self.hint(format!("did you mean `{meant}`?")),
            None => self.hint(otherwise),
        }
    }

    /// Whether it is an error, and not a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Returns the full report with the quoted line, coloured with terminal escape codes.
    pub fn render(&self) -> String {
        let level = if self.is_error() {
            Level::ERROR
        } else {
            Level::WARNING
        };
        let mut group = Group::with_title(level.primary_title(&self.message).id(self.code));
        if let Some(place) = &self.place {
            group = match (&place.excerpt, place.line) {
                (Some((text, span)), Some(line)) => group.element(
                    Snippet::source(text)
                        .path(&place.file)
                        .line_start(line)
                        .annotation(AnnotationKind::Primary.span(span.clone())),
                ),
                (_, Some(line)) => group.element(Origin::path(&place.file).line(line)),
                _ => group.element(Origin::path(&place.file)),
            };
        }
        if let Some(hint) = &self.hint {
            group = group.element(Level::HELP.message(&**hint));
        }
        Renderer::styled().render(&[group])
    }
}

/// Writes the place, the message and the hint on one line.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        f.write_str(&self.message)?;
        if let Some(hint) = &self.hint {
            write!(f, " ({hint})")?;
        }
        Ok(())
    }
}

/// Returns the name in `known` that `wrong` is most likely a typo for, if any is close enough.
///
/// Letter case is ignored. One edit is allowed for every three characters, up to three edits.
pub fn likely_meant<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// How many names are compared. The limit keeps thousands of mistakes among thousands of names
    /// from taking quadratic time.
    const MAX_COMPARED: usize = 500;
    let wrong = wrong.to_lowercase();
    let length = wrong.chars().count();
    let max_distance = length.div_ceil(3).min(3).min(length.saturating_sub(1));
    known
        .into_iter()
        .take(MAX_COMPARED)
        .filter(|name| name.len().abs_diff(wrong.len()) <= 4 * max_distance)
        .map(|name| (strsim::osa_distance(&wrong, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= max_distance)
        .min()
        .map(|(_, name)| name)
}

/// A list of errors and warnings. It is the error type of [`Result`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problems(
    /// The problems, in the order that they were added until they are sorted.
    pub Vec<Diagnostic>,
);

impl Problems {
    /// Adds `problem` at the end.
    pub fn push(&mut self, problem: Diagnostic) {
        self.0.push(problem);
    }

    /// Returns the value of `result`. If it failed, adds its problems to this list and returns
    /// `None`, so that the caller can go on to find more.
    pub fn absorb<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|more| self.0.extend(more.0)).ok()
    }

    /// Whether any of them is an error.
    pub fn has_errors(&self) -> bool {
        self.0.iter().any(Diagnostic::is_error)
    }

    /// Sorts them by file and line. Those with no place come first.
    pub fn sort(&mut self) {
        fn key(problem: &Diagnostic) -> Option<(&str, Option<usize>)> {
            problem
                .place
                .as_ref()
                .map(|place| (place.file.as_str(), place.line))
        }
        self.0.sort_by(|a, b| key(a).cmp(&key(b)));
    }

    /// Returns `value` if there are only warnings, which are dropped. If there is an error, fails
    /// with all the problems, sorted.
    pub fn into_result<T>(mut self, value: T) -> Result<T> {
        self.sort();
        if self.has_errors() {
            Err(self)
        } else {
            Ok(value)
        }
    }
}

impl From<Diagnostic> for Problems {
    fn from(problem: Diagnostic) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .try_for_each(|problem| writeln!(f, "{problem}"))
    }
}

impl std::error::Error for Problems {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_longer_name_may_have_more_typos() {
        let known = ["a", "key", "door", "lighthouse"];
        for (wrong, meant) in [
            ("b", None),
            ("KYE", Some("key")),
            ("kit", None),
            ("litehouse", Some("lighthouse")),
            ("outhouses", None),
        ] {
            assert_eq!(likely_meant(wrong, known), meant, "{wrong}");
        }
    }

    #[test]
    fn a_place_quotes_only_the_line_that_its_span_starts_in() {
        let source = Source::new("file", "one\r\nété two\r\nthree");
        let place = source.place(source.text.find("two").unwrap()..usize::MAX);
        let (quoted, span) = place.excerpt.unwrap();
        assert_eq!((place.line, &*quoted), (Some(2), "été two"));
        assert_eq!(&quoted[span], "two");
    }
}
