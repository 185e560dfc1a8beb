//! Problems as users read them: a code, a place, what is wrong and what to do about it.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

/// A range of bytes in a [`Source`].
pub type Span = Range<usize>;

/// The outcome of anything that reads a user's files.
pub type Result<T> = std::result::Result<T, Problems>;

/// How many bytes of a long line are quoted on each side of the start of a fault.
const EXCERPT: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Breaks the game, or is certainly wrong.
    Error,
    Warning,
}

/// A file, and where known a line in it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Place {
    pub file: String,
    pub line: Option<usize>,
    /// The line's text, and the part of it to underline.
    #[serde(skip)]
    excerpt: Option<(String, Span)>,
}

impl Place {
    pub fn file(file: impl fmt::Display) -> Self {
        Self {
            file: file.to_string(),
            ..Self::default()
        }
    }

    /// The same file and line, without the line's text.
    pub fn without_excerpt(self) -> Self {
        Self {
            excerpt: None,
            ..self
        }
    }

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
    pub name: String,
    pub text: String,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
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

    /// The number, from 1, of the line that holds byte `offset`.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The place of `span`, with its line quoted.
    pub fn place(&self, span: Span) -> Place {
        let start = self.text.floor_char_boundary(span.start);
        let line = self.line_of(start);
        let line_start = self.line_starts()[line - 1];
        let from = self
            .text
            .floor_char_boundary(start.saturating_sub(EXCERPT))
            .max(line_start);
        let to = self.text.floor_char_boundary(start + EXCERPT);
        let quoted = self.text[from..to].lines().next().unwrap_or_default();
        let inside = |at: usize| quoted.floor_char_boundary(at.max(start) - from);
        let excerpt = (quoted.to_owned(), inside(start)..inside(span.end));
        Place {
            excerpt: Some(excerpt),
            ..Place::line(&self.name, line)
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    pub severity: Severity,
    /// Names the kind of problem, such as `unknown-name`.
    pub code: &'static str,
    pub message: String,
    #[serde(flatten)]
    pub place: Option<Box<Place>>,
    pub hint: Option<Box<str>>,
    /// The id of the language that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<Box<str>>,
}

impl Diagnostic {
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

    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(code, message)
        }
    }

    pub fn at(self, place: Place) -> Self {
        Self {
            place: Some(Box::new(place)),
            ..self
        }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self {
            hint: Some(hint.into().into()),
            ..self
        }
    }

    /// Adds `hint` unless it has one already.
    pub fn or_hint(self, hint: impl Into<String>) -> Self {
        if self.hint.is_some() {
            self
        } else {
            self.hint(hint)
        }
    }

    pub fn about(self, language: impl fmt::Display) -> Self {
        Self {
            language: Some(language.to_string().into()),
            ..self
        }
    }

    /// Hints at the one of `known` that `wrong` is probably a slip for, or else says `otherwise`.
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

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The full report with its source line, coloured with terminal escapes.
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

/// One line: place, cause and hint.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, " ({hint})"))
    }
}

/// The one of `known` that is a slip of the keyboard away from `wrong`.
pub fn likely_meant<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// Keeps thousands of mistakes among thousands of names from taking quadratic time.
    const MOST_COMPARED: usize = 500;
    let wrong = wrong.to_lowercase();
    let length = wrong.chars().count();
    let most = length.div_ceil(3).min(3).min(length.saturating_sub(1));
    known
        .into_iter()
        .take(MOST_COMPARED)
        .filter(|name| name.len().abs_diff(wrong.len()) <= 4 * most)
        .map(|name| (strsim::osa_distance(&wrong, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= most)
        .min()
        .map(|(_, name)| name)
}

/// Everything that one run found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problems(pub Vec<Diagnostic>);

impl Problems {
    pub fn push(&mut self, problem: Diagnostic) {
        self.0.push(problem);
    }

    /// The value of `result`, or else `None` with its problems added to these.
    pub fn absorb<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|more| self.0.extend(more.0)).ok()
    }

    pub fn has_errors(&self) -> bool {
        self.0.iter().any(Diagnostic::is_error)
    }

    /// Puts them in the order of the files and their lines.
    pub fn sort(&mut self) {
        fn key(problem: &Diagnostic) -> Option<(&str, Option<usize>)> {
            problem
                .place
                .as_ref()
                .map(|place| (place.file.as_str(), place.line))
        }
        self.0.sort_by(|a, b| key(a).cmp(&key(b)));
    }

    /// `value` if there is no error among these.
    pub fn or<T>(mut self, value: T) -> Result<T> {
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
