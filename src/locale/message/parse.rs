//! Text to a [`Message`].

use super::plural::{FORM_NAMES, OTHER};
use super::{Fault, Kind, Mark, Message, Part, Placeholder};

const MAX_DEPTH: usize = 16;

type Parsed<T> = Result<T, Fault>;

impl<'a> Message<'a> {
    pub fn parse(text: &'a str) -> Parsed<Self> {
        let mut parser = Parser { text, at: 0 };
        let message = parser.message(0, false)?;
        match parser.rest().chars().next() {
            None => Ok(message),
            Some('}') => {
                Err(parser.fault("this `}` closes nothing", "for a brace, write {rbrace}"))
            }
            _ => Err(parser.fault("this tag closes nothing", "write {em}text{/em}")),
        }
    }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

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

    /// Takes `token` if it comes next, spaces aside.
    fn eat(&mut self, token: &str) -> bool {
        self.take_while(char::is_whitespace);
        let found = self.rest().starts_with(token);
        self.at += if found { token.len() } else { 0 };
        found
    }

    fn word(&mut self) -> &'a str {
        self.take_while(char::is_whitespace);
        self.take_while(|c| !c.is_whitespace() && !matches!(c, '{' | '}' | ','))
    }

    fn close(&mut self) -> Parsed<()> {
        let hint = "every `{` needs its `}`; for a brace, write {lbrace}";
        self.eat("}")
            .ok_or_else(|| self.fault("a `}` is missing here", hint))
    }

    /// Reads up to the end, a `}` or a closing tag.
    fn message(&mut self, depth: usize, in_plural: bool) -> Parsed<Message<'a>> {
        if depth > MAX_DEPTH {
            let message = format!("braces are nested more than {MAX_DEPTH} deep");
            return Err(self.fault(message, "split the line in two"));
        }
        let mut parts = Vec::new();
        loop {
            let text = self.take_while(|c| !(matches!(c, '{' | '}') || (c == '#' && in_plural)));
            if !text.is_empty() {
                parts.push(Part::Text(text));
            }
            match self.rest().as_bytes() {
                [] | [b'}', ..] | [b'{', b'/', ..] => return Ok(Message(parts)),
                [b'#', ..] => {
                    self.at += 1;
                    parts.push(Part::Count);
                }
                _ => parts.push(self.braced(depth, in_plural)?),
            }
        }
    }

    fn braced(&mut self, depth: usize, in_plural: bool) -> Parsed<Part<'a>> {
        let start = self.at;
        self.at += 1;
        let name = self.word();
        let part = match name {
            "" => {
                return Err(
                    self.fault("a name is missing after `{`", "for a brace, write {lbrace}")
                );
            }
            "lbrace" => Part::Text("{"),
            "rbrace" => Part::Text("}"),
            "em" => return self.marked(name, Mark::Emphasis, depth, in_plural),
            "color" => {
                let hint = "write {color #ffcc66}text{/color}";
                let word = self.word();
                let span = self.at - word.len()..self.at;
                let color = word.parse().map_err(|_| Fault {
                    span,
                    ..self.fault("this is not a colour", hint)
                })?;
                return self.marked(name, Mark::Color(color), depth, in_plural);
            }
            _ => {
                let span = start..self.at;
                let kind = self.kind()?;
                let forms = match kind {
                    Kind::Plural { .. } => self.forms(kind, depth, true)?,
                    Kind::Select => self.forms(kind, depth, in_plural)?,
                    Kind::Plain | Kind::Number { .. } => Vec::new(),
                };
                Part::Placeholder(Placeholder {
                    name,
                    kind,
                    forms,
                    span,
                })
            }
        };
        self.close().map(|()| part)
    }

    fn marked(&mut self, tag: &str, mark: Mark, depth: usize, in_plural: bool) -> Parsed<Part<'a>> {
        self.close()?;
        let inner = self.message(depth + 1, in_plural)?;
        if !self.eat(&format!("{{/{tag}}}")) {
            let message = format!("`{{/{tag}}}` is missing here");
            return Err(self.fault(message, "close each tag, in the form in which it opened"));
        }
        Ok(Part::Marked(mark, inner))
    }

    fn kind(&mut self) -> Parsed<Kind> {
        if !self.eat(",") {
            return Ok(Kind::Plain);
        }
        let word = self.word();
        match (word, self.eat(",")) {
            ("number", false) => Ok(Kind::Number { grouped: true }),
            ("number", true) => match self.word() {
                "integer" => Ok(Kind::Number { grouped: true }),
                "::group-off" => Ok(Kind::Number { grouped: false }),
                _ => Err(self.fault(
                    "this number style is not known",
                    "write `::group-off` or none",
                )),
            },
            ("select", true) => Ok(Kind::Select),
            ("plural" | "selectordinal", true) => {
                let offset = if self.eat("offset:") {
                    self.word().parse::<i32>()
                } else {
                    Ok(0)
                };
                let offset =
                    offset.map_err(|_| self.fault("this is not a number", "write offset:1"))?;
                Ok(Kind::Plural {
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

    fn forms(
        &mut self,
        kind: Kind,
        depth: usize,
        in_plural: bool,
    ) -> Parsed<Vec<(&'a str, Message<'a>)>> {
        let mut forms: Vec<(&str, Message<'_>)> = Vec::new();
        loop {
            let name = self.word();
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
            if kind != Kind::Select && !is_exact && !FORM_NAMES.contains(&name) {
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
            forms.push((name, self.message(depth + 1, in_plural)?));
            self.close()?;
        }
        if !forms.iter().any(|&(name, _)| name == OTHER) {
            let hint = "end with other {...}, with no commas between the forms";
            return Err(self.fault("the form `other` is missing", hint));
        }
        Ok(forms)
    }
}
