//! Builds the tree of [`Node`]s from the events of `saphyr-parser`, with each node's span in bytes.

use std::borrow::Cow;
use std::collections::HashMap;

use saphyr_parser::{Event, Input, Parser, ScalarStyle};

use super::errors::syntax_error;
use super::text::skip_properties;
use super::{MAX_DEPTH, Node, Value, control};
use crate::diagnostic::{Diagnostic, Problems, Result, Source, Span};

/// How many bytes of values all the aliases of a file may repeat.
const MAX_ALIASED_BYTES: usize = 16 << 20;

/// Parses `part` of `source`, which must hold at most one document. Spans count from the start of
/// the source.
pub fn parse_tree(source: &Source, part: Span) -> Result<Node<'_>> {
    let text = &source.text[part.clone()];
    match build(source, part.clone(), Parser::new_from_str(text), false) {
        Err(_) if text.contains(control::is_refused) => {
            let parser = Parser::new_from_iter(text.chars().map(control::mask));
            build(source, part, parser, true)
        }
        outcome => outcome,
    }
}

/// Returns the one document that `parser` reads, or a blank node if there is none. `is_masked` says
/// whether it reads through [`control::mask`], which puts placeholders in place of the control
/// characters that the parser would refuse.
fn build<'a>(
    source: &'a Source,
    part: Span,
    parser: Parser<'a, impl Input>,
    is_masked: bool,
) -> Result<Node<'a>> {
    let mut builder = TreeBuilder {
        source,
        parser,
        is_masked,
        cursor: (0, part.start),
        is_ascii: source.text[part.clone()].is_ascii(),
        part,
        pending: Vec::new(),
        anchors: HashMap::new(),
        aliased_bytes: 0,
    };
    let mut document = None;
    loop {
        match builder.next_event()? {
            (Event::StreamEnd, span) => return Ok(document.unwrap_or(blank(span.start))),
            (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
            (event, span) => match builder.read_node(event, span, 0)? {
                node if node.is_blank() => {}
                node if document.is_none() => document = Some(node),
                node => return Err(syntax_error(source, node.span, "a second document").into()),
            },
        }
    }
}

/// Returns the node for a value that is left out.
fn blank<'a>(at: usize) -> Node<'a> {
    Node {
        span: at..at,
        value: Value::Scalar {
            text: Cow::Borrowed(""),
            quoted: false,
        },
    }
}

/// The state of one parse.
struct TreeBuilder<'a, I: Input> {
    source: &'a Source,
    part: Span,
    parser: Parser<'a, I>,
    /// Whether the parser reads through [`control::mask`].
    is_masked: bool,
    /// The position last converted: in characters, as the parser counts, and in bytes.
    cursor: (usize, usize),
    /// Whether the part is all ASCII, so that characters and bytes count alike.
    is_ascii: bool,
    /// The children so far of every list and map that has not ended.
    pending: Vec<Node<'a>>,
    /// Each anchored node, by the parser's id for its anchor.
    anchors: HashMap<usize, Node<'a>>,
    /// The memory that anchors and aliases have copied so far.
    aliased_bytes: usize,
}

impl<'a, I: Input> TreeBuilder<'a, I> {
    /// Converts a count of characters from the start of the part to a byte offset in the source. It
    /// steps from the last position, which is always near.
    fn byte_offset(&mut self, characters: usize) -> usize {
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

    /// Returns the parser's next event, with its span in bytes.
    fn next_event(&mut self) -> Result<(Event<'a>, Span)> {
        match self.parser.next_event() {
            None => Ok((Event::StreamEnd, self.part.end..self.part.end)),
            Some(Ok((event, span))) => Ok((
                event,
                self.byte_offset(span.start.index())..self.byte_offset(span.end.index()),
            )),
            Some(Err(error)) => {
                let mut at = self.byte_offset(error.marker().index());
                // The scanner looks ahead, and so meets its own limit on brackets first.
                if error.info().contains("recursion limit") {
                    return Err(self.too_deep(at..at + 1));
                }
                // A missing `: ` is noticed only at the next thing after it.
                if error.info().contains("simple key") {
                    at = self.source.text[..at].trim_end().len().saturating_sub(1);
                }
                Err(syntax_error(self.source, at..at + 1, error.info()).into())
            }
        }
    }

    /// Returns the error for a file that goes past a limit.
    fn limit_error(&self, span: Span, message: String, hint: &str) -> Problems {
        Diagnostic::error("limit", message)
            .at(self.source.place(span))
            .hint(hint)
            .into()
    }

    /// Returns the error for nesting past [`MAX_DEPTH`].
    fn too_deep(&self, span: Span) -> Problems {
        let message = format!("this is nested more than {MAX_DEPTH} deep");
        self.limit_error(span, message, "check the brackets and the indentation")
    }

    /// Reads the whole node that `event` starts. `depth` is how many lists and maps it is inside.
    fn read_node(&mut self, event: Event<'a>, span: Span, depth: usize) -> Result<Node<'a>> {
        if depth > MAX_DEPTH {
            return Err(self.too_deep(span));
        }
        let (node, anchor) = match event {
            Event::Scalar(text, style, anchor, None) => {
                (self.scalar_node(text, style, span), anchor)
            }
            // YAML would drop the `!word` of `!word and more` without a warning.
            Event::Scalar(text, _, anchor, Some(tag)) if tag.is_yaml_core_schema() => (
                self.scalar_node(text, ScalarStyle::DoubleQuoted, span),
                anchor,
            ),
            Event::SequenceStart(anchor, _) => {
                let (first, span) = self.read_children(span, depth)?;
                let value = Value::List(self.pending.split_off(first));
                (Node { span, value }, anchor)
            }
            Event::MappingStart(anchor, _) => {
                let (first, span) = self.read_children(span, depth)?;
                let mut items = self.pending.drain(first..);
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
                    return Err(
                        syntax_error(self.source, span, "an alias inside its own anchor").into(),
                    );
                };
                // An id that no anchor has, so that this copy counts towards the limit too.
                (Node { span, value }, usize::MAX)
            }
            _ => return Err(syntax_error(self.source, span, "text that starts with `!`").into()),
        };
        // The parser gives the id 0 to a node that has no anchor.
        if anchor != 0 {
            self.aliased_bytes += node.memory_size();
            if self.aliased_bytes > MAX_ALIASED_BYTES {
                let message = format!("aliases repeat over {} MB", MAX_ALIASED_BYTES >> 20);
                return Err(self.limit_error(node.span, message, "write the values out"));
            }
            self.anchors.insert(anchor, node.clone());
        }
        Ok(node)
    }

    /// Returns the node for a scalar, with its span cut to the scalar itself.
    fn scalar_node(&self, text: Cow<'a, str>, style: ScalarStyle, span: Span) -> Node<'a> {
        let written = self.source.text.get(span.clone()).unwrap_or_default();
        if style == ScalarStyle::Plain && text.is_empty() {
            return blank(span.start);
        }
        let is_block = matches!(style, ScalarStyle::Literal | ScalarStyle::Folded);
        let text = match is_block {
            true => text.trim_end_matches('\n').to_owned().into(),
            false => text,
        };
        // With no text below it, the parser ends a block after the comment on its `|` or `>` line.
        let written = match is_block && text.is_empty() {
            true => written.split('#').next().unwrap_or_default(),
            false => written,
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

    /// Reads the list or map that opened at `open`. Returns where in [`Self::pending`] its children
    /// start, and its whole span.
    fn read_children(&mut self, open: Span, depth: usize) -> Result<(usize, Span)> {
        let first = self.pending.len();
        loop {
            match self.next_event()? {
                (Event::SequenceEnd | Event::MappingEnd, close) => {
                    let bytes = self.source.text.as_bytes();
                    let bracket = skip_properties(&self.source.text, open.start);
                    let in_brackets = bracket < open.end
                        && matches!(bytes.get(bracket), Some(b'[' | b'{'))
                        && matches!(bytes.get(close.start), Some(b']' | b'}'));
                    let last = self.pending[first..]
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
                    let node = self.read_node(event, span, depth + 1)?;
                    self.pending.push(node);
                }
            }
        }
    }
}
