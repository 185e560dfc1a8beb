//! The symbol table: where each name of a game is declared, and everywhere that it is used.

use foldhash::HashMap;

use crate::game::{CharacterId, ItemId, ObjectId, Origin, RoomId, ScriptId, VarId, VerbId};

/// Something that has a name in scripts or in the game's YAML files.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Var(VarId),
    /// A word of an enum, by its variable and its position in the list.
    Word(VarId, usize),
    Character(CharacterId),
    Item(ItemId),
    /// A room or a close-up.
    Room(RoomId),
    /// An object, an exit or a label.
    Object(ObjectId),
    /// A named point in a room's file.
    Spot(RoomId, Box<str>),
    Verb(VerbId),
    /// A block (a named script) or a handler (the script for an action or an event). A handler has
    /// no name, so its definition is its first line.
    Script(ScriptId),
}

/// The definitions and references of every [`Symbol`].
#[derive(Debug, Default)]
pub struct Symbols {
    definitions: HashMap<Symbol, Origin>,
    references: Vec<(Symbol, Origin)>,
}

impl Symbols {
    pub(super) fn add_definition(&mut self, symbol: Symbol, origin: Origin) {
        self.definitions.insert(symbol, origin);
    }

    pub(super) fn add_reference(&mut self, symbol: Symbol, origin: Origin) {
        self.references.push((symbol, origin));
    }

    /// Returns where `symbol` is declared. The verbs look, use and talk have no declaration.
    pub fn definition(&self, symbol: &Symbol) -> Option<&Origin> {
        self.definitions.get(symbol)
    }

    /// Returns everywhere that `symbol` is used, in the order of the files.
    #[cfg_attr(
        not(feature = "internals"),
        allow(dead_code, reason = "for the coming language server")
    )]
    pub fn references(&self, symbol: &Symbol) -> Vec<&Origin> {
        let uses = self.references.iter().filter(|(used, _)| used == symbol);
        let mut origins: Vec<&Origin> = uses.map(|(_, origin)| origin).collect();
        origins.sort_by_key(|origin| (origin.source, origin.span.start));
        origins
    }

    /// Returns the symbol whose name covers the byte `offset` of the source at position `source`.
    #[cfg_attr(
        not(feature = "internals"),
        allow(dead_code, reason = "for the coming language server")
    )]
    pub fn at(&self, source: usize, offset: usize) -> Option<&Symbol> {
        let references = self
            .references
            .iter()
            .map(|(symbol, origin)| (symbol, origin));
        let all = self.definitions.iter().chain(references);
        let covering = all.filter(|(_, at)| at.source == source && at.span.contains(&offset));
        // The shortest, since a handler's definition also covers the names in its first line.
        covering
            .min_by_key(|(_, at)| at.span.len())
            .map(|(symbol, _)| symbol)
    }
}
