//! Parses text into a [`Message`], by recursive descent. The syntax is close to ICU
//! MessageFormat's, with tags such as `{em}…{/em}`. A *form* is one branch of a plural or select,
//! such as `one {# coin}`.

use super::plural::{FORM_NAMES, OTHER};
use super::{Fault, Mark, Message, Part, Placeholder, PlaceholderKind};

/// How deep forms and tags may nest. It bounds the recursion.
const MAX_DEPTH: usize = 16;

type ParseResult<T> = Result<T, Fault>;

impl<'a> Message<'a> {
    /// Parses `text`, and fails at its first fault. [`Self::checked`] also checks its variables.
    pub fn parse(text: &'a str) -> ParseResult<Self> {
        let mut parser = Parser { text, at: 0 };
        let message = parser.parse_message(Nesting::default())?;
        match parser.rest().chars().next() {
            None => Ok(message),
            Some('}') => {
                Err(parser.fault("this `}` closes nothing", "for a brace, write {rbrace}"))
            }
            _ => Err(parser.fault("this tag closes nothing", "write {em}text{/em}")),
        }
    }
}

/// Where in a message the parser is.
#[derive(Clone, Copy, Default)]
struct Nesting {
    /// The number of forms and tags that are open.
    depth: usize,
    /// Whether one of them is a form of a plural, in which `#` is its number.
    is_in_plural: bool,
}

impl Nesting {
    fn deeper(self) -> Self {
        Self {
            depth: self.depth + 1,
            ..self
        }
    }
}

/// The text of a message, and how far it has been read.
struct Parser<'a> {
    text: &'a str,
    /// The offset of the next byte to read.
    at: usize,
}

impl<'a> Parser<'a> {
    /// Returns the text that has not been read yet.
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Returns a fault at the next character.
    fn fault(&self, message: impl Into<String>, hint: &str) -> Fault {
        let span = self.at..self.at + self.rest().chars().next().map_or(0, char::len_utf8);
        Fault {
            code: "malformed-message",
            message: message.into(),
            hint: hint.to_owned(),
            span,
        }
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !keep(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// Skips any white space, and takes `token` if that comes next. Returns whether it did.
    fn eat(&mut self, token: &str) -> bool {
        self.take_while(char::is_whitespace);
        let found = self.rest().starts_with(token);
        self.at += if found { token.len() } else { 0 };
        found
    }

    /// Skips any white space, and takes all up to the next space, brace or comma.
    fn take_word(&mut self) -> &'a str {
        self.take_while(char::is_whitespace);
        self.take_while(|c| !c.is_whitespace() && !matches!(c, '{' | '}' | ','))
    }

    fn expect_closing_brace(&mut self) -> ParseResult<()> {
        let hint = "every `{` needs its `}`; for a brace, write {lbrace}";
        self.eat("}")
            .ok_or_else(|| self.fault("a `}` is missing here", hint))
    }

    /// Parses up to the end of the text, a `}` or a closing tag.
    fn parse_message(&mut self, nesting: Nesting) -> ParseResult<Message<'a>> {
        if nesting.depth > MAX_DEPTH {
            let message = format!("braces are nested more than {MAX_DEPTH} deep");
            return Err(self.fault(message, "split the line in two"));
        }
        let mut parts = Vec::new();
        loop {
            let text = self
                .take_while(|c| !(matches!(c, '{' | '}') || (c == '#' && nesting.is_in_plural)));
            if !text.is_empty() {
                parts.push(Part::Text(text));
            }
            match self.rest().as_bytes() {
                [] | [b'}', ..] | [b'{', b'/', ..] => return Ok(Message(parts)),
                [b'#', ..] => {
                    self.at += 1;
                    parts.push(Part::Count);
                }
                _ => parts.push(self.parse_braced(nesting)?),
            }
        }
    }

    /// Parses what starts at a `{`: a literal brace, a pair of tags, or a placeholder.
    fn parse_braced(&mut self, nesting: Nesting) -> ParseResult<Part<'a>> {
        let start = self.at;
        self.at += 1;
        let name = self.take_word();
        let part = match name {
            "" => {
                return Err(
                    self.fault("a name is missing after `{`", "for a brace, write {lbrace}")
                );
            }
            "lbrace" => Part::Text("{"),
            "rbrace" => Part::Text("}"),
            "em" => return self.parse_marked(name, Mark::Emphasis, nesting),
            "color" => {
                let hint = "write {color #ffcc66}text{/color}";
                let word = self.take_word();
                let span = self.at - word.len()..self.at;
                let color = word.parse().map_err(|_| Fault {
                    span,
                    ..self.fault("this is not a colour", hint)
                })?;
                return self.parse_marked(name, Mark::Color(color), nesting);
            }
            _ => {
                let span = start..self.at;
                let kind = self.parse_kind()?;
                let forms = match kind {
                    PlaceholderKind::Plural { .. } => self.parse_forms(
                        kind,
                        Nesting {
                            is_in_plural: true,
                            ..nesting
                        },
                    )?,
                    PlaceholderKind::Select => self.parse_forms(kind, nesting)?,
                    PlaceholderKind::Plain | PlaceholderKind::Number { .. } => Vec::new(),
                };
                Part::Placeholder(Placeholder {
                    name,
                    kind,
                    forms,
                    span,
                })
            }
        };
        self.expect_closing_brace().map(|()| part)
    }

    /// Parses from the `}` of the opening tag `tag` to the end of its closing tag.
    fn parse_marked(&mut self, tag: &str, mark: Mark, nesting: Nesting) -> ParseResult<Part<'a>> {
        self.expect_closing_brace()?;
        let inner = self.parse_message(nesting.deeper())?;
        if !self.eat(&format!("{{/{tag}}}")) {
            let message = format!("`{{/{tag}}}` is missing here");
            return Err(self.fault(message, "close each tag, in the form in which it opened"));
        }
        Ok(Part::Marked(mark, inner))
    }

    /// Parses what follows a placeholder's name, up to its first form.
    fn parse_kind(&mut self) -> ParseResult<PlaceholderKind> {
        if !self.eat(",") {
            return Ok(PlaceholderKind::Plain);
        }
        let word = self.take_word();
        match (word, self.eat(",")) {
            ("number", false) => Ok(PlaceholderKind::Number { grouped: true }),
            ("number", true) => match self.take_word() {
                "integer" => Ok(PlaceholderKind::Number { grouped: true }),
                "::group-off" => Ok(PlaceholderKind::Number { grouped: false }),
                _ => Err(self.fault(
                    "this number style is not known",
                    "write `::group-off` or none",
                )),
            },
            ("select", true) => Ok(PlaceholderKind::Select),
            ("plural" | "selectordinal", true) => {
                let offset = if self.eat("offset:") {
                    self.take_word().parse::<i32>()
                } else {
                    Ok(0)
                };
                let offset =
                    offset.map_err(|_| self.fault("this is not a number", "write offset:1"))?;
                Ok(PlaceholderKind::Plural {
                    ordinal: word != "plural",
                    offset: offset.into(),
                })
            }
            ("select" | "plural" | "selectordinal", false) => {
                Err(self.fault(format!("a comma is missing after `{word}`"), "add it"))
            }
            _ => Err(self.fault(
                format!("`{word}` is not a kind of placeholder"),
                "write `plural`, `selectordinal`, `select` or `number`, in English",
            )),
        }
    }

    /// Parses the forms of a plural or select, such as `one {…} other {…}`.
    fn parse_forms(
        &mut self,
        kind: PlaceholderKind,
        nesting: Nesting,
    ) -> ParseResult<Vec<(&'a str, Message<'a>)>> {
        let mut forms: Vec<(&str, Message<'_>)> = Vec::new();
        loop {
            let name = self.take_word();
            if name.is_empty() {
                break;
            }
            if !self.rest().trim_start().starts_with('{')
                && forms.iter().any(|&(known, _)| known == OTHER)
            {
                self.at -= name.len();
                break;
            }
            let is_exact = name
                .strip_prefix('=')
                .is_some_and(|n| n.parse::<i64>().is_ok());
            if kind != PlaceholderKind::Select && !is_exact && !FORM_NAMES.contains(&name) {
                let hint = "the forms are zero, one, two, few, many, other, and numbers such as =0";
                return Err(self.fault(format!("`{name}` is not a plural form"), hint));
            }
            if forms.iter().any(|&(known, _)| known == name) {
                return Err(self.fault(format!("the form `{name}` is there twice"), "keep one"));
            }
            if !self.eat("{") {
                let hint = "put each form's text in braces: one {# coin}";
                return Err(self.fault(format!("a `{{` is missing after `{name}`"), hint));
            }
            forms.push((name, self.parse_message(nesting.deeper())?));
            self.expect_closing_brace()?;
        }
        if !forms.iter().any(|&(name, _)| name == OTHER) {
            let hint = "end with other {...}, with no commas between the forms";
            return Err(self.fault("the form `other` is missing", hint));
        }
        Ok(forms)
    }
}
