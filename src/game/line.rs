//! Lines: the places where a game uses a text, and who says each.

use std::sync::Arc;

use super::{CharacterId, Game, LineRef, ObjectId, Origin, Who};
use crate::locale::{self, LineKey};

/// What a text is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// The title of the game.
    Title,
    /// The name of a character, item, room, object or verb.
    Name,
    /// Words that this character says.
    Speech(Who),
    /// A dialog option, which the player then says.
    Choice,
    /// Text that is drawn in the scene, such as a sign.
    Label(ObjectId),
    /// A hint that the author wrote, for a player who is stuck.
    Hint,
}

/// One use of a text.
#[derive(Debug)]
pub struct Line {
    /// The words, in the language that the scripts are written in.
    pub text: String,
    /// The `@context` that keeps its translation apart from that of the same words. May be empty.
    pub context: String,
    /// The hash of `text` and `context`, by which its translations are looked up.
    pub key: LineKey,
    pub kind: LineKind,
    /// The room, object or other thing whose script has it, such as `cellar`, `cellar/sign` or
    /// `item/key`. A translation can be made for one such place alone.
    pub place: Arc<str>,
    /// The author's `#.` note for translators.
    pub note: String,
    /// Where it is written in the game's files.
    pub origin: Origin,
}

impl Line {
    /// Makes a line that has no context and no note.
    pub fn new(text: &str, kind: LineKind, place: &Arc<str>, origin: Origin) -> Self {
        Self {
            text: text.to_owned(),
            context: String::new(),
            key: LineKey::new(text, ""),
            kind,
            place: Arc::clone(place),
            note: String::new(),
            origin,
        }
    }

    /// Returns who says it, or `None` if it is only read.
    pub fn speaker(&self) -> Option<Who> {
        match self.kind {
            LineKind::Speech(who) => Some(who),
            LineKind::Choice => Some(Who::Player),
            LineKind::Title | LineKind::Name | LineKind::Label(_) | LineKind::Hint => None,
        }
    }
}

impl Game {
    /// Returns a key that sorts lines in the order in which they stand in the game's files.
    pub fn order_of(&self, line: LineRef) -> (usize, usize) {
        let origin = &self.lines[line].origin;
        (origin.source, origin.span.start)
    }

    /// Returns what the `Catalog` of translations needs to find the translation of `line`, when
    /// `speaker` says it.
    pub fn catalog_line(&self, line: LineRef, speaker: Option<CharacterId>) -> locale::Line<'_> {
        let line = &self.lines[line];
        locale::Line {
            text: &line.text,
            key: line.key,
            place: &line.place,
            speaker: speaker.map_or("", |speaker| self.characters.name(speaker)),
            is_recast: false,
        }
    }

    /// Returns everyone who might say `line`.
    pub fn speakers(&self, line: &Line) -> Vec<CharacterId> {
        match line.speaker() {
            None => Vec::new(),
            Some(Who::Character(character)) => vec![character],
            Some(Who::Player) => self.players().to_vec(),
        }
    }

    /// Returns each spoken line, once for each character who may say it.
    pub fn spoken(&self) -> impl Iterator<Item = (LineRef, CharacterId)> {
        self.lines.iter().flat_map(|(id, line)| {
            self.speakers(line)
                .into_iter()
                .map(move |speaker| (id, speaker))
        })
    }
}
