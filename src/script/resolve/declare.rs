//! Adds what scripts declare to the game: characters, items, rooms, objects and blocks.
//!
//! A *place* names the thing that a line of text belongs to, such as `hall/door` or `item/key`.
//! Each `declare_` method adds its thing's handlers to `pending`, to be resolved once every name is
//! known, and returns `None` if the thing could not be declared.

use std::sync::Arc;

use super::handler::{Owner, PendingUnit};
use super::{Checked, Name, Resolver};
use crate::color::Color;
use crate::game::{
    Character, CharacterId, GENDERS, Item, Label, Line, LineKind, LineRef, Object, Room, RoomId,
    Script,
};
use crate::script::Symbol;
use crate::script::syntax::Node;
use crate::script::syntax::grammar::{Kind, Slot};

/// The words of conditions. A variable or character of such a name could not be told from them.
pub(super) const CONDITION_WORDS: [&str; 8] =
    ["and", "or", "not", "has", "in", "true", "false", "player"];

/// The ids that a room cannot have, since they start the place of a line that is in no room, as in
/// `item/key`.
const NOT_ROOMS: [&str; 5] = ["item", "character", "block", "default", "game"];

impl<'a> Resolver<'a> {
    /// Declares the things of every script. Returns their handlers, the blocks and the hints, in
    /// the order of the files, to be resolved once every name is known.
    pub(super) fn declare_all(&mut self) -> Vec<PendingUnit<'a>> {
        let scripts = self.trees.iter().enumerate();
        let all =
            scripts.flat_map(|(source, tree)| tree.nodes.iter().map(move |node| (source, node)));
        // Characters come first, since an `object` with a character's id is that character.
        let (characters, others): (Vec<_>, Vec<_>) =
            all.partition(|(_, node)| matches!(node.kind(), Some(Kind::Character)));
        let mut pending = Vec::new();
        for (source, node) in characters.into_iter().chain(others) {
            self.source = source;
            let declared = match node.kind() {
                Some(Kind::Var) => self.declare_var(node),
                Some(Kind::Character) => self.declare_character(node, &mut pending),
                Some(Kind::Item) => self.declare_item(node, &mut pending),
                Some(Kind::Room | Kind::Closeup) => self.declare_room(node, &mut pending),
                Some(Kind::Block) => self.declare_block(node, &mut pending),
                Some(Kind::Default) => {
                    pending.push(self.pending(node, Owner::Defaults, &"default".into()));
                    Some(())
                }
                Some(Kind::Hint) => {
                    pending.push(self.pending(node, Owner::Hints, &"game".into()));
                    Some(())
                }
                _ => None,
            };
            if declared.is_none() {
                pending.push(self.pending(node, Owner::Nothing, &"".into()));
            }
        }
        pending.sort_by_key(|unit| (unit.source, unit.node.span.start));
        pending
    }

    /// Returns the id that `node` declares, unless it is missing, one of `reserved`, or taken.
    /// `taken_by` finds the thing of the same kind that has an id, and `noun` is that kind.
    pub(super) fn new_id(
        &mut self,
        node: &Node,
        noun: &str,
        reserved: &[&str],
        taken_by: impl FnOnce(&Self, &str) -> Option<Symbol>,
    ) -> Option<Name<'a>> {
        let id = self.name_of(node.get(Slot::Id)?);
        let problem = if reserved.contains(&id.text) {
            let message = format!("`{}` already means something in scripts", id.text);
            self.error("reserved-name", id.span, message)
                .hint("choose another id")
        } else if let Some(first) = taken_by(self, id.text) {
            self.duplicate(noun, &id, &first)
        } else {
            return Some(id);
        };
        self.report_for(node, Err(problem))
    }

    /// Adds the quoted text of `node` to the game's lines, if it has one.
    fn add_text(&mut self, node: &Node, kind: LineKind, place: &Arc<str>) -> Option<LineRef> {
        let text = self.trees[self.source].text(self.current(), node)?;
        Some(
            self.game
                .lines
                .push(text.into_line(kind, place, self.source)),
        )
    }

    /// Adds the name that players see for the thing `id`. If that is missing, the parser has said
    /// so, and the id stands in for it so that the uses of the thing do not fail as well.
    fn add_name(&mut self, node: &Node, id: &Name<'_>, place: &Arc<str>) -> LineRef {
        self.add_text(node, LineKind::Name, place)
            .unwrap_or_else(|| {
                let origin = self.origin(id.span.clone());
                self.game
                    .lines
                    .push(Line::new(id.text, LineKind::Name, place, origin))
            })
    }

    /// Declares a `block`: a named script that other scripts run.
    fn declare_block(&mut self, node: &'a Node, pending: &mut Vec<PendingUnit<'a>>) -> Option<()> {
        let id = self.new_id(node, "block", &["any"], |this, id| {
            this.game
                .scripts
                .find(&format!("block/{id}"))
                .map(Symbol::Script)
        })?;
        let place = format!("block/{}", id.text);
        let script = self.game.scripts.insert(&place, Script::default());
        self.define(Symbol::Script(script), &id.span);
        pending.push(self.pending(node, Owner::Block(script), &place.into()));
        Some(())
    }

    fn declare_character(
        &mut self,
        node: &'a Node,
        pending: &mut Vec<PendingUnit<'a>>,
    ) -> Option<()> {
        let id = self.new_id(node, "character", &CONDITION_WORDS, |this, id| {
            this.game.characters.find(id).map(Symbol::Character)
        })?;
        let place = format!("character/{}", id.text).into();
        let character = Character {
            name: self.add_name(node, &id, &place),
            gender: "other".to_owned(),
            ..Character::default()
        };
        let character = self.game.characters.insert(id.text, character);
        self.define(Symbol::Character(character), &id.span);
        for child in &node.children {
            if let Some(gender) = child.get(Slot::Gender) {
                let result = self.set_gender(character, &self.name_of(gender));
                self.report_for(child, result);
            } else {
                pending.push(self.pending(child, Owner::Character(character), &place));
            }
        }
        Some(())
    }

    /// Gives `character` the gender that is named, or fails if there is no such gender.
    fn set_gender(
        &mut self,
        character: CharacterId,
        Name { text, span }: &Name<'_>,
    ) -> Checked<()> {
        if !GENDERS.contains(text) {
            let problem = self.error(
                "unknown-name",
                span.clone(),
                format!("there is no gender `{text}`"),
            );
            let hint = format!("the genders are {}", GENDERS.join(", "));
            return Err(problem.suggest(text, GENDERS, hint));
        }
        self.game.characters[character].gender = (*text).to_owned();
        Ok(())
    }

    fn declare_item(&mut self, node: &'a Node, pending: &mut Vec<PendingUnit<'a>>) -> Option<()> {
        let id = self.new_id(node, "item", &["any"], |this, id| {
            this.game.items.find(id).map(Symbol::Item)
        })?;
        let place = format!("item/{}", id.text).into();
        let name = self.add_name(node, &id, &place);
        let item = self.game.items.insert(
            id.text,
            Item {
                name,
                ..Item::default()
            },
        );
        self.define(Symbol::Item(item), &id.span);
        let handlers = node.children.iter();
        pending.extend(handlers.map(|child| self.pending(child, Owner::Item(item), &place)));
        Some(())
    }

    /// Declares a `room` or a `closeup`, and the objects in it.
    fn declare_room(&mut self, node: &'a Node, pending: &mut Vec<PendingUnit<'a>>) -> Option<()> {
        let id = self.new_id(node, "room", &NOT_ROOMS, |this, id| {
            this.game.rooms.find(id).map(Symbol::Room)
        })?;
        let place = id.text.into();
        let room = Room {
            name: self.add_name(node, &id, &place),
            is_closeup: matches!(node.kind(), Some(Kind::Closeup)),
            ..Room::default()
        };
        let room = self.game.rooms.insert(id.text, room);
        self.define(Symbol::Room(room), &id.span);
        for child in &node.children {
            let is_object = matches!(child.kind(), Some(Kind::Object | Kind::Exit | Kind::Label));
            if !is_object {
                pending.push(self.pending(child, Owner::Room(room), &place));
            } else if self.declare_object(child, room, pending).is_none() {
                pending.push(self.pending(child, Owner::Nothing, &place));
            }
        }
        Some(())
    }

    /// Declares an `object`, an `exit` or a `label`.
    fn declare_object(
        &mut self,
        node: &'a Node,
        room: RoomId,
        pending: &mut Vec<PendingUnit<'a>>,
    ) -> Option<()> {
        let id = self.new_id(node, "object", &[], |this, id| {
            this.game.object_in(room, id).map(Symbol::Object)
        })?;
        let place: Arc<str> = format!("{}/{}", self.game.rooms.name(room), id.text).into();
        let is_plain = matches!(node.kind(), Some(Kind::Object));
        let character = self.game.characters.find(id.text).filter(|_| is_plain);
        let is_exit = matches!(node.kind(), Some(Kind::Exit));
        let object = Object {
            room,
            character,
            is_exit,
            starts_hidden: node.has("hidden"),
            origin: self.origin(id.span.clone()),
            ..Object::default()
        };
        let object = self.game.objects.insert(&place, object);
        self.game.rooms[room].objects.push(object);
        self.places.add_object(id.text, object);
        self.define(Symbol::Object(object), &id.span);
        if let Some(character) = character {
            self.refer_to(Symbol::Character(character), &id.span);
        }

        if matches!(node.kind(), Some(Kind::Label)) {
            // A room file, or else a placeholder, gives it its bounds and size.
            let line = self.add_text(node, LineKind::Label(object), &place);
            self.game.objects[object].label = line.map(|line| Label {
                line,
                bounds: Default::default(),
                size: 0.0,
                color: Color::WHITE,
                align: Default::default(),
                vertical: Default::default(),
            });
        } else {
            self.game.objects[object].name = self.add_text(node, LineKind::Name, &place);
        }
        if node.is_valid() && character.is_none() && node.get(Slot::Text).is_none() {
            let problem = self.error(
                "syntax",
                id.span.end..id.span.end,
                "expected its name in double quotes here",
            );
            let hint = "only a character needs none; write it like: object door \"door\":";
            self.problems
                .push(problem.suggest(id.text, self.game.characters.names(), hint));
        }

        let handlers = node.children.iter();
        pending.extend(handlers.map(|child| self.pending(child, Owner::Object(object), &place)));
        if is_exit {
            pending.push(self.pending(node, Owner::Exit(object), &place));
        }
        Some(())
    }
}
