//! The text of an XLIFF unit, with what translation tools put into it: inline codes, segments and
//! indentation.

use foldhash::HashMap;
use roxmltree::Node;

use super::CHARACTER;

/// An inline code: its element's `id`, and whether this is the end of a `g`.
type CodeId<'a> = (&'a str, bool);

#[derive(Debug)]
enum Piece<'a> {
    Text(String),
    /// With what it stands for, if the element says.
    Code(CodeId<'a>, Option<String>),
}

pub(super) fn segments<'a, 'input>(
    parent: Node<'a, 'input>,
) -> impl Iterator<Item = Node<'a, 'input>> {
    parent
        .descendants()
        .filter(|node| node.attribute("mtype") == Some("seg"))
}

/// All the text inside `node`.
pub(super) fn plain(node: Node<'_, '_>) -> String {
    node.descendants()
        .filter(Node::is_text)
        .filter_map(|text| text.text())
        .collect()
}

fn stands_for(code: Node<'_, '_>) -> Option<String> {
    let kind = code.attribute("ctype").unwrap_or_default();
    let character = || char::from_u32(u32::from_str_radix(kind.strip_prefix(CHARACTER)?, 16).ok()?);
    (character().map(String::from))
        .or_else(|| Some(plain(code)).filter(|content| !content.is_empty()))
        .or_else(|| code.attribute("equiv-text").map(str::to_owned))
        .or_else(|| (kind == "lb").then(|| "\n".to_owned()))
}

fn pieces<'a>(parent: Node<'a, '_>, all: &mut Vec<Piece<'a>>) {
    let has_segments = parent
        .children()
        .any(|child| segments(child).next().is_some());
    for node in parent.children() {
        let id = node.attribute("id").unwrap_or_default();
        match node.tag_name().name() {
            "" if node.is_text() => {
                let text = node.text().unwrap_or_default();
                let is_indentation = has_segments && text.contains('\n') && text.trim().is_empty();
                let is_between =
                    node.prev_sibling_element().is_some() && node.next_sibling_element().is_some();
                all.push(match (is_indentation, is_between) {
                    (true, true) => Piece::Code(("gap", false), None),
                    (true, false) => continue,
                    (false, _) => Piece::Text(text.to_owned()),
                });
            }
            "" => {}
            "mrk" => pieces(node, all),
            "g" => {
                all.push(Piece::Code((id, false), None));
                pieces(node, all);
                all.push(Piece::Code((id, true), None));
            }
            name => all.push(Piece::Code(
                (id, matches!(name, "ept" | "ex")),
                stands_for(node),
            )),
        }
    }
}

/// A unit's source, and what each of its codes stands for.
pub(super) struct SourceText<'a> {
    /// `None` if it has a code that stands for nothing known.
    pub text: Option<String>,
    codes: HashMap<CodeId<'a>, String>,
}

impl<'a> SourceText<'a> {
    /// `base` gives the game's text for the unit. Codes that do not say what they stand for are read
    /// from it.
    pub fn of<'base>(
        source: Option<Node<'a, '_>>,
        base: impl FnOnce() -> Option<&'base str>,
    ) -> Self {
        let mut all = Vec::new();
        source
            .into_iter()
            .for_each(|source| pieces(source, &mut all));
        if all
            .iter()
            .any(|piece| matches!(piece, Piece::Code(_, None)))
        {
            base().and_then(|base| fill_from(base, &mut all));
        }
        let known = |piece: &Piece<'a>| match piece {
            Piece::Code(id, Some(text)) => Some((*id, text.clone())),
            _ => None,
        };
        let text = |piece: &Piece<'a>| match piece {
            Piece::Text(text) => Some(text.clone()),
            Piece::Code(_, text) => text.clone(),
        };
        Self {
            text: all.iter().map(text).collect(),
            codes: all.iter().filter_map(known).collect(),
        }
    }

    /// The text of the unit's `target`. `None` if it has a code that stands for nothing known.
    pub fn translation(&self, target: Node<'a, '_>) -> Option<String> {
        let (mut all, source) = (Vec::new(), self.text.as_deref().unwrap_or_default());
        pieces(target, &mut all);
        let text = |piece: Piece<'a>| match piece {
            Piece::Text(text) | Piece::Code(_, Some(text)) => Some(text),
            Piece::Code(("gap", false), None) => {
                Some(if source.contains('\n') { "\n" } else { " " }.to_owned())
            }
            Piece::Code(id, None) => self.codes.get(&id).cloned(),
        };
        let text: String = all.into_iter().map(text).collect::<Option<_>>()?;
        let space = target
            .ancestors()
            .find_map(|node| node.attribute((roxmltree::NS_XML_URI, "space")));
        // An editor that indents XML puts a line break at both ends.
        let is_indented = text.trim_start_matches([' ', '\t']).starts_with('\n')
            && !source.starts_with('\n')
            && space != Some("preserve");
        Some(if is_indented {
            text.trim().to_owned()
        } else {
            text
        })
    }
}

/// Gives each code the markup or line break that `base` has in its place, if the rest is the same.
fn fill_from(base: &str, pieces: &mut [Piece<'_>]) -> Option<()> {
    let (mut rest, mut found) = (base, Vec::new());
    for piece in pieces.iter() {
        let taken = match piece {
            Piece::Text(text) | Piece::Code(_, Some(text)) => {
                rest.starts_with(text).then_some(text.len())?
            }
            Piece::Code(_, None) => match rest.as_bytes() {
                [b'{', ..] => rest.find('}')? + 1,
                [b'\n' | b'\t', ..] => 1,
                _ => return None,
            },
        };
        found.push(&rest[..taken]);
        rest = &rest[taken..];
    }
    rest.is_empty().then_some(())?;
    for (piece, text) in pieces.iter_mut().zip(found) {
        if let Piece::Code(_, unknown) = piece {
            *unknown = Some(text.to_owned());
        }
    }
    Some(())
}
