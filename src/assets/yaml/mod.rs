//! YAML in two forms: typed documents, and trees that know where each value is in the file.

mod control;
mod typed;

use std::borrow::Cow;
use std::collections::HashMap;

use saphyr_parser::{Event, Input, Parser, ScalarStyle};

use crate::diagnostic::{Diagnostic, Problems, Result, Source, Span};

pub use typed::{to_text, typed};

const MAX_DEPTH: usize = 64;
/// How many bytes of values all the aliases of a file may repeat.
const MAX_ALIASED_BYTES: usize = 16 << 20;

#[derive(Clone, Debug)]
pub struct Node<'a> {
    /// From the value's first byte to its last, without comments or blank lines after it.
    pub span: Span,
    pub value: Value<'a>,
}

#[derive(Clone, Debug)]
pub enum Value<'a> {
    /// Always the text as typed: `no` and `007` are never read as anything else.
    Scalar {
        text: Cow<'a, str>,
        quoted: bool,
    },
    List(Vec<Node<'a>>),
    Map(Vec<(Node<'a>, Node<'a>)>),
}

impl<'a> Node<'a> {
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Scalar { text, .. } => Some(text),
            _ => None,
        }
    }

    /// The text of a value that has no quotes around it.
    pub fn bare(&self) -> Option<&str> {
        self.text()
            .filter(|_| matches!(self.value, Value::Scalar { quoted: false, .. }))
    }

    /// Whether nothing at all is written.
    pub fn is_blank(&self) -> bool {
        self.bare() == Some("")
    }

    pub fn items(&self) -> &[Node<'a>] {
        if let Value::List(items) = &self.value {
            items
        } else {
            &[]
        }
    }

    pub fn pairs(&self) -> &[(Node<'a>, Node<'a>)] {
        if let Value::Map(pairs) = &self.value {
            pairs
        } else {
            &[]
        }
    }

    pub fn pair(&self, key: &str) -> Option<&(Node<'a>, Node<'a>)> {
        self.pairs()
            .iter()
            .find(|(name, _)| name.text() == Some(key))
    }

    pub fn get(&self, key: &str) -> Option<&Node<'a>> {
        self.pair(key).map(|(_, value)| value)
    }

    /// Roughly the memory that a copy takes.
    fn weight(&self) -> usize {
        let below = self
            .items()
            .iter()
            .chain(self.pairs().iter().flat_map(|(k, v)| [k, v]));
        size_of::<Self>() + self.text().map_or(0, str::len) + below.map(Self::weight).sum::<usize>()
    }
}

/// Parses `part` of `source`. Spans count from the start of the source.
pub fn tree(source: &Source, part: Span) -> Result<Node<'_>> {
    let text = &source.text[part.clone()];
    match read(source, part.clone(), Parser::new_from_str(text), false) {
        Err(_) if text.contains(control::is_refused) => {
            let parser = Parser::new_from_iter(text.chars().map(control::mask));
            read(source, part, parser, true)
        }
        outcome => outcome,
    }
}

fn read<'a>(
    source: &'a Source,
    part: Span,
    parser: Parser<'a, impl Input>,
    is_masked: bool,
) -> Result<Node<'a>> {
    let mut reader = Reader {
        source,
        parser,
        is_masked,
        cursor: (0, part.start),
        is_ascii: source.text[part.clone()].is_ascii(),
        part,
        open: Vec::new(),
        anchors: HashMap::new(),
        aliased: 0,
    };
    let mut document = None;
    loop {
        match reader.next()? {
            (Event::StreamEnd, span) => return Ok(document.unwrap_or(blank(span.start))),
            (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
            (event, span) => match reader.node(event, span, 0)? {
                node if node.is_blank() => {}
                node if document.is_none() => document = Some(node),
                node => return Err(syntax(source, node.span, "a second document").into()),
            },
        }
    }
}

fn blank<'a>(at: usize) -> Node<'a> {
    Node {
        span: at..at,
        value: Value::Scalar {
            text: Cow::Borrowed(""),
            quoted: false,
        },
    }
}

struct Reader<'a, I: Input> {
    source: &'a Source,
    part: Span,
    parser: Parser<'a, I>,
    /// Whether the parser reads through [`control::mask`].
    is_masked: bool,
    /// The same position in characters, as the parser counts, and in bytes.
    cursor: (usize, usize),
    is_ascii: bool,
    /// The children so far of every list and map that has not ended.
    open: Vec<Node<'a>>,
    anchors: HashMap<usize, Node<'a>>,
    aliased: usize,
}

impl<'a, I: Input> Reader<'a, I> {
    fn offset(&mut self, characters: usize) -> usize {
        if self.is_ascii {
            return (self.part.start + characters).min(self.part.end);
        }
        let (known, byte) = self.cursor;
        let text = &self.source.text;
        let byte = if characters >= known {
            let mut rest = text[byte..self.part.end].chars();
            if let Some(skipped) = (characters - known).checked_sub(1) {
                rest.nth(skipped);
            }
            self.part.end - rest.as_str().len()
        } else {
            text[..byte]
                .char_indices()
                .nth_back(known - characters - 1)
                .map_or(0, |(at, _)| at)
        };
        self.cursor = (characters, byte);
        byte
    }

    fn next(&mut self) -> Result<(Event<'a>, Span)> {
        match self.parser.next_event() {
            None => Ok((Event::StreamEnd, self.part.end..self.part.end)),
            Some(Ok((event, span))) => Ok((
                event,
                self.offset(span.start.index())..self.offset(span.end.index()),
            )),
            Some(Err(error)) => {
                let mut at = self.offset(error.marker().index());
                // The scanner looks ahead, and so meets its own limit on brackets first.
                if error.info().contains("recursion limit") {
                    return Err(self.too_deep(at..at + 1));
                }
                // A missing `: ` is noticed only at the next thing after it.
                if error.info().contains("simple key") {
                    at = self.source.text[..at].trim_end().len().saturating_sub(1);
                }
                Err(syntax(self.source, at..at + 1, error.info()).into())
            }
        }
    }

    fn too_much(&self, span: Span, message: String, hint: &str) -> Problems {
        Diagnostic::error("limit", message)
            .at(self.source.place(span))
            .hint(hint)
            .into()
    }

    fn too_deep(&self, span: Span) -> Problems {
        let message = format!("this is nested more than {MAX_DEPTH} deep");
        self.too_much(span, message, "check the brackets and the indentation")
    }

    fn node(&mut self, event: Event<'a>, span: Span, depth: usize) -> Result<Node<'a>> {
        if depth > MAX_DEPTH {
            return Err(self.too_deep(span));
        }
        let (node, anchor) = match event {
            Event::Scalar(text, style, anchor, None) => (self.scalar(text, style, span), anchor),
            // YAML would drop the `!word` of `!word and more` without a sound.
            Event::Scalar(text, _, anchor, Some(tag)) if tag.is_yaml_core_schema() => {
                (self.scalar(text, ScalarStyle::DoubleQuoted, span), anchor)
            }
            Event::SequenceStart(anchor, _) => {
                let (first, span) = self.children(span, depth)?;
                let value = Value::List(self.open.split_off(first));
                (Node { span, value }, anchor)
            }
            Event::MappingStart(anchor, _) => {
                let (first, span) = self.children(span, depth)?;
                let mut items = self.open.drain(first..);
                let mut pairs = Vec::with_capacity(items.len() / 2);
                pairs.extend(std::iter::from_fn(|| items.next().zip(items.next())));
                (
                    Node {
                        span,
                        value: Value::Map(pairs),
                    },
                    anchor,
                )
            }
            Event::Alias(anchor) => {
                let Some(value) = self.anchors.get(&anchor).map(|node| node.value.clone()) else {
                    return Err(syntax(self.source, span, "an alias inside its own anchor").into());
                };
                (Node { span, value }, usize::MAX)
            }
            _ => return Err(syntax(self.source, span, "text that starts with `!`").into()),
        };
        if anchor != 0 {
            self.aliased += node.weight();
            if self.aliased > MAX_ALIASED_BYTES {
                let message = format!("aliases repeat over {} MB", MAX_ALIASED_BYTES >> 20);
                return Err(self.too_much(node.span, message, "write the values out"));
            }
            self.anchors.insert(anchor, node.clone());
        }
        Ok(node)
    }

    fn scalar(&self, text: Cow<'a, str>, style: ScalarStyle, span: Span) -> Node<'a> {
        let written = self.source.text.get(span.clone()).unwrap_or_default();
        if style == ScalarStyle::Plain && text.is_empty() {
            return blank(span.start);
        }
        let text = match style {
            ScalarStyle::Literal | ScalarStyle::Folded => {
                text.trim_end_matches('\n').to_owned().into()
            }
            _ => text,
        };
        let text = match self.is_masked {
            true => text.chars().map(control::unmask).collect(),
            false => text,
        };
        let span = span.start..span.start + written.trim_end_matches([' ', '\t', '\r', '\n']).len();
        Node {
            span,
            value: Value::Scalar {
                text,
                quoted: style != ScalarStyle::Plain,
            },
        }
    }

    /// Reads the list or map that opened at `open`. Gives where in [`Self::open`] its nodes start, and its whole span.
    fn children(&mut self, open: Span, depth: usize) -> Result<(usize, Span)> {
        let first = self.open.len();
        loop {
            match self.next()? {
                (Event::SequenceEnd | Event::MappingEnd, close) => {
                    let bytes = self.source.text.as_bytes();
                    let in_brackets = !open.is_empty()
                        && matches!(bytes.get(open.start), Some(b'[' | b'{'))
                        && matches!(bytes.get(close.start), Some(b']' | b'}'));
                    let last = self.open[first..]
                        .iter()
                        .rev()
                        .find(|node| !node.span.is_empty());
                    let end = match last {
                        _ if in_brackets => close.start + 1,
                        Some(last) => last.span.end,
                        None => open.end,
                    };
                    return Ok((first, open.start..end));
                }
                (event, span) => {
                    let node = self.node(event, span, depth + 1)?;
                    self.open.push(node);
                }
            }
        }
    }
}

fn syntax(source: &Source, span: Span, cause: &str) -> Diagnostic {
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
    let hint = if let Some((_, hint)) = pasted.into_iter().find(|(mark, _)| is_near(mark)) {
        hint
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

/// Whether a part of a file failed for an alias, whose anchor may be in another part.
pub fn lacks_anchor(problems: &Problems) -> bool {
    problems
        .0
        .iter()
        .any(|problem| problem.message.contains("unknown anchor"))
}

/// The error for a value that cannot be what is written.
pub fn bad_value(source: &Source, node: &Node<'_>, message: &str, hint: &str) -> Diagnostic {
    Diagnostic::error("bad-value", message)
        .at(source.place(node.span.clone()))
        .hint(hint)
}

/// The error for a key that stands at `first` and again at `second`.
pub fn twice(source: &Source, what: &str, first: usize, second: Span) -> Diagnostic {
    let (one, other) = (source.line_of(first), source.line_of(second.start));
    Diagnostic::error(
        "duplicate",
        format!("{what} is there twice, on lines {one} and {other}"),
    )
    .at(source.place(second))
    .hint("keep one of the two")
}
