//! Recovers the plain text of an XLIFF unit from the markup that translation tools add to it.
//!
//! An *inline code* is an element such as `<ph>`, `<x/>` or `<g>` that a tool puts in place of a
//! placeholder or a line break. A *segment* is an `<mrk>` element around one sentence. Tools may
//! also indent the XML.

use foldhash::HashMap;
use roxmltree::Node;

use super::CHARACTER_CTYPE;

/// Identifies an inline code by its element's `id`, and by whether it is the closing half of a
/// pair.
type CodeId<'a> = (&'a str, bool);

/// A made-up code for the indentation between two segments, which stands for the space or line
/// break that the text had there.
const SEGMENT_GAP: CodeId<'static> = ("gap", false);

/// A part of a source or a target.
#[derive(Debug)]
enum InlinePart<'a> {
    Text(String),
    /// An inline code, with the text that it stands for if that is known.
    Code(CodeId<'a>, Option<String>),
}

/// Returns the segments inside `parent`.
pub(super) fn segments<'a, 'input>(
    parent: Node<'a, 'input>,
) -> impl Iterator<Item = Node<'a, 'input>> {
    parent
        .descendants()
        .filter(|node| node.attribute("mtype") == Some("seg"))
}

/// Returns all the text inside `node`, without its markup.
pub(super) fn plain_text(node: Node<'_, '_>) -> String {
    node.descendants()
        .filter(Node::is_text)
        .filter_map(|text| text.text())
        .collect()
}

/// Returns the text that the inline `code` stands for, if its element says so.
fn code_meaning(code: Node<'_, '_>) -> Option<String> {
    let kind = code.attribute("ctype").unwrap_or_default();
    let character =
        || char::from_u32(u32::from_str_radix(kind.strip_prefix(CHARACTER_CTYPE)?, 16).ok()?);
    (character().map(String::from))
        .or_else(|| Some(plain_text(code)).filter(|content| !content.is_empty()))
        .or_else(|| code.attribute("equiv-text").map(str::to_owned))
        .or_else(|| (kind == "lb").then(|| "\n".to_owned()))
}

/// Appends the text and the inline codes inside `parent` to `all`, in order.
fn collect_parts<'a>(parent: Node<'a, '_>, all: &mut Vec<InlinePart<'a>>) {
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
                    (true, true) => InlinePart::Code(SEGMENT_GAP, None),
                    (true, false) => continue,
                    (false, _) => InlinePart::Text(text.to_owned()),
                });
            }
            "" => {}
            "mrk" => collect_parts(node, all),
            "g" => {
                all.push(InlinePart::Code((id, false), None));
                collect_parts(node, all);
                all.push(InlinePart::Code((id, true), None));
            }
            name => all.push(InlinePart::Code(
                (id, matches!(name, "ept" | "ex")),
                code_meaning(node),
            )),
        }
    }
}

/// The text of a unit's `<source>`, and what each of its inline codes stands for.
pub(super) struct SourceText<'a> {
    /// The text with its codes replaced. `None` if the meaning of some code is not known.
    pub text: Option<String>,
    /// The text that each code stands for, where that is known.
    codes: HashMap<CodeId<'a>, String>,
}

impl<'a> SourceText<'a> {
    /// Reads the element `source`. `base` gives the game's original text for the unit, which
    /// supplies the meaning of any code that does not state its own.
    pub fn read<'base>(
        source: Option<Node<'a, '_>>,
        base: impl FnOnce() -> Option<&'base str>,
    ) -> Self {
        let mut all = Vec::new();
        if let Some(source) = source {
            collect_parts(source, &mut all);
        }
        let has_unknown = all
            .iter()
            .any(|part| matches!(part, InlinePart::Code(_, None)));
        if has_unknown
            && let Some(base) = base()
            && let Some(slices) = align_with_base(base, &all)
        {
            for (part, slice) in all.iter_mut().zip(slices) {
                if let InlinePart::Code(_, meaning) = part {
                    *meaning = Some(slice.to_owned());
                }
            }
        }
        let known = |part: &InlinePart<'a>| match part {
            InlinePart::Code(id, Some(text)) => Some((*id, text.clone())),
            _ => None,
        };
        let text = |part: &InlinePart<'a>| match part {
            InlinePart::Text(text) => Some(text.clone()),
            InlinePart::Code(_, text) => text.clone(),
        };
        Self {
            text: all.iter().map(text).collect(),
            codes: all.iter().filter_map(known).collect(),
        }
    }

    /// Returns the text of the unit's `target`, with each code replaced as in the source. Returns
    /// `None` if the meaning of some code is not known.
    pub fn translation(&self, target: Node<'a, '_>) -> Option<String> {
        let (mut all, source) = (Vec::new(), self.text.as_deref().unwrap_or_default());
        collect_parts(target, &mut all);
        let text = |part: InlinePart<'a>| match part {
            InlinePart::Text(text) | InlinePart::Code(_, Some(text)) => Some(text),
            InlinePart::Code(SEGMENT_GAP, None) => {
                Some(if source.contains('\n') { "\n" } else { " " }.to_owned())
            }
            InlinePart::Code(id, None) => self.codes.get(&id).cloned(),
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

/// Returns the slice of `base`, the game's original text, that each of `parts` stands for. A code
/// of unknown meaning matches a placeholder, a line break or a tab. Returns `None` unless the parts
/// match all of `base`.
fn align_with_base<'base>(base: &'base str, parts: &[InlinePart<'_>]) -> Option<Vec<&'base str>> {
    let (mut rest, mut found) = (base, Vec::new());
    for part in parts {
        let taken = match part {
            InlinePart::Text(text) | InlinePart::Code(_, Some(text)) => {
                rest.starts_with(text).then_some(text.len())?
            }
            InlinePart::Code(_, None) => match rest.as_bytes() {
                [b'{', ..] => rest.find('}')? + 1,
                [b'\n' | b'\t', ..] => 1,
                _ => return None,
            },
        };
        found.push(&rest[..taken]);
        rest = &rest[taken..];
    }
    rest.is_empty().then_some(found)
}
