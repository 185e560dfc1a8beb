//! Builds the syntax tree of a script, by nesting its lines according to their indentation.

use super::grammar::{Container, Nesting};
use super::lexer::{Token, tokenize};
use super::statement::Line;
use super::{Node, Status, Tree};
use crate::diagnostic::{Diagnostic, Problems, Source, Span};

/// How deeply statements can be nested.
const MAX_DEPTH: usize = 48;

/// Parses a script, and returns its tree with every syntax error in it.
pub fn parse(source: &Source) -> (Tree, Problems) {
    let mut builder = TreeBuilder {
        source,
        top: Level {
            indent: "",
            container: Some(Container::File),
            nodes: Vec::new(),
        },
        inner: Vec::new(),
        comments: Vec::new(),
        attached_comments: 0,
        tokens: Vec::new(),
        problems: Problems::default(),
    };
    let mut lines = lines(source);
    while let Some((indent, span)) = lines.next() {
        if is_comment(source, &span) {
            builder.comments.push(span);
            continue;
        }
        if let Err(too_deep) = builder.indent_to(indent, &span) {
            builder.problems.push(too_deep);
            break;
        }
        // A line that does not line up is treated as if it did.
        let indent = builder.current().indent;
        let next = lines.clone().find(|(_, span)| !is_comment(source, span));
        let child =
            next.filter(|(deeper, _)| deeper.len() > indent.len() && deeper.starts_with(indent));
        builder.add_statement(span, child.map(|(_, span)| span));
    }
    while !builder.inner.is_empty() {
        builder.close_level();
    }
    let tree = Tree {
        nodes: builder.top.nodes,
        comments: builder.comments,
    };
    (tree, builder.problems)
}

/// Returns the indentation of each line that is not blank, and the span of the rest of it.
fn lines(source: &Source) -> impl Iterator<Item = (&str, Span)> + Clone {
    let text = &source.text;
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]);
    let all = ends.scan(0, |next, end| {
        let line = &text[std::mem::replace(next, end + 1)..end];
        let start = end - line.trim_start().len();
        Some((
            &line[..line.len() - (end - start)],
            start..start + line.trim().len(),
        ))
    });
    all.filter(|(_, span)| !span.is_empty())
}

fn is_comment(source: &Source, line: &Span) -> bool {
    source.text[line.clone()].starts_with('#')
}

/// The statements so far at one level of indentation.
struct Level<'a> {
    indent: &'a str,
    /// What they are inside. `None` if that was not recognised, or can hold nothing.
    container: Option<Container>,
    nodes: Vec<Node>,
}

/// Builds the tree of one script a line at a time, nesting its statements by their indentation.
struct TreeBuilder<'a> {
    source: &'a Source,
    /// The statements that are not indented.
    top: Level<'a>,
    /// The indented levels that are still open, from the outermost to the innermost.
    inner: Vec<Level<'a>>,
    comments: Vec<Span>,
    /// How many of `comments` already belong to a statement.
    attached_comments: usize,
    /// The tokens of the current line. It is kept only to reuse its memory.
    tokens: Vec<Token>,
    problems: Problems,
}

impl<'a> TreeBuilder<'a> {
    fn current(&mut self) -> &mut Level<'a> {
        self.inner.last_mut().unwrap_or(&mut self.top)
    }

    /// Makes the statements of the innermost level the children of the statement above them.
    fn close_level(&mut self) {
        if let Some(mut level) = self.inner.pop()
            && let Some(parent) = self.current().nodes.last_mut()
        {
            level.nodes.shrink_to_fit();
            parent.children = level.nodes;
        }
    }

    /// Opens and closes levels so that the current one is where a line with `indent` belongs. A
    /// line that belongs nowhere is reported, and joins the current level. The error that is
    /// returned is for nesting too deeply, after which the rest of the file is not read.
    fn indent_to(&mut self, indent: &'a str, line: &Span) -> Result<(), Diagnostic> {
        while !indent.starts_with(self.current().indent) {
            let outer = self.inner.iter().nth_back(1).unwrap_or(&self.top).indent;
            if indent.starts_with(outer) && indent != outer {
                self.report_indentation(line, "this line does not line up with those above it");
                return Ok(());
            }
            self.close_level();
        }
        if indent == self.current().indent {
            return Ok(());
        }
        let Some(parent) = self.current().nodes.last() else {
            self.report_indentation(line, "this line is indented, but is not inside anything");
            return Ok(());
        };
        let container = match parent.kind().map(|kind| kind.nesting()) {
            Some(Nesting::Optional(container) | Nesting::Required(container)) => Some(container),
            Some(Nesting::Never) | None => None,
        };
        if self.inner.len() >= MAX_DEPTH {
            let message = format!("blocks are nested more than {MAX_DEPTH} deep");
            let problem = Diagnostic::error("limit", message).at(self.source.place(line.clone()));
            return Err(problem.hint("move some of it into a `block`"));
        }
        // Whatever is inside an unrecognised statement stays unrecognised, however deep it is.
        let container = self.current().container.and(container);
        self.inner.push(Level {
            indent,
            container,
            nodes: Vec::new(),
        });
        Ok(())
    }

    fn report_indentation(&mut self, line: &Span, message: &str) {
        let problem = Diagnostic::error("syntax", message).at(self.source.place(line.clone()));
        let hint = "indent the lines of one block alike, all with spaces or all with tabs";
        self.problems.push(problem.hint(hint));
    }

    /// Parses the line at `span`, and adds it to the current level.
    fn add_statement(&mut self, span: Span, first_child: Option<Span>) {
        let (source, container) = (self.source, self.current().container);
        self.tokens.clear();
        let lexer_error = match tokenize(source, span.clone(), &mut self.tokens) {
            Ok(comment) => {
                self.comments.extend(comment);
                None
            }
            Err(error) => Some(error),
        };
        let is_colon = |last: &mut Token| &source.text[last.span.clone()] == ":";
        let has_colon = self.tokens.len() > 1 && self.tokens.pop_if(is_colon).is_some();
        let line = Line {
            source,
            span,
            tokens: &self.tokens,
            has_colon,
            first_child,
        };
        let (mut node, error) = line.parse(container);
        if lexer_error.is_some() {
            node.status = Status::Invalid;
        }
        self.problems.0.extend(lexer_error.or(error));
        node.comments = self.attached_comments..self.comments.len();
        self.attached_comments = self.comments.len();
        self.current().nodes.push(node);
    }
}
