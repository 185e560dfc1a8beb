//! The second pass of the compiler: gives every name its meaning.
//!
//! It first declares the things of all scripts, so that any file can use the names of any other.
//! Then it reads `game.yaml` and the room files, which say how those things look. Last, it looks up
//! the names in the handlers and checks their types.

mod body;
mod declare;
mod expr;
mod files;
mod handler;
mod manifest;
mod operands;
mod placeholders;
mod places;
mod room_file;
mod room_keys;
mod sprite;
mod var;
mod yaml_place;

use foldhash::HashSet;

use self::places::PlaceIndex;
use super::syntax::{Argument, Node, Tree};
use super::{MANIFEST, Symbol, Symbols};
use crate::assets::{Assets, canonical_name};
use crate::diagnostic::{Diagnostic, Problems, Source, Span};
use crate::game::{CharacterId, Game, Id, ItemId, Origin, RoomId, Table, VarId, Who};

pub(super) use body::{Branch, Construct, DialogOption, Instruction, Test};
pub use files::missing_file;
pub(super) use handler::{Unit, UnitKind};
pub use manifest::Manifest;
pub use room_keys::RoomFile;

/// The result of this pass.
pub(super) struct Program<'a> {
    /// The game with all its things, but with its scripts still empty.
    pub game: Game,
    pub symbols: Symbols,
    /// The handlers, blocks and hints that are still to be lowered.
    pub units: Vec<Unit<'a>>,
}

/// Resolves the game in `sources`. `trees` has the syntax tree of each, and `files` has the sorted
/// names of all files under `data`.
pub(super) fn resolve<'a>(
    assets: &'a Assets,
    files: &'a [String],
    sources: &'a [Source],
    trees: &'a [Tree],
    problems: &mut Problems,
) -> Program<'a> {
    let mut resolver = Resolver {
        assets,
        files,
        sources,
        trees,
        game: Game::default(),
        symbols: Symbols::default(),
        problems: Problems::default(),
        source: 0,
        room: None,
        places: PlaceIndex::default(),
        untyped_vars: HashSet::default(),
        knows_verbs: false,
    };
    let manifest = resolver.read_manifest(
        sources
            .iter()
            .position(|source| canonical_name(&source.name) == MANIFEST),
    );
    let pending = resolver.declare_all();
    if let Some(manifest) = manifest {
        resolver.resolve_manifest(manifest);
    }
    resolver.read_room_files();
    let units = resolver.resolve_units(pending);
    problems.0.extend(resolver.problems.0);
    Program {
        game: resolver.game,
        symbols: resolver.symbols,
        units,
    }
}

/// A result whose error is the first problem of one statement. The resolver reports that, and
/// goes on with the next statement.
type Checked<T> = Result<T, Diagnostic>;

/// A name, and where it is written in the current file.
#[derive(Clone, Debug)]
struct Name<'n> {
    text: &'n str,
    span: Span,
}

/// The state of this pass. Each file of this module adds the methods for one kind of thing.
struct Resolver<'a> {
    assets: &'a Assets,
    files: &'a [String],
    sources: &'a [Source],
    trees: &'a [Tree],
    game: Game,
    symbols: Symbols,
    problems: Problems,
    /// The position in `sources` of the file that is being read.
    source: usize,
    /// The room that the current statement is in, whose objects need no `room/` before them.
    room: Option<RoomId>,
    places: PlaceIndex,
    /// The variables whose declarations have errors. They fit any type, to avoid further errors.
    untyped_vars: HashSet<VarId>,
    /// False if `game.yaml` cannot be read, since a verb that seems unknown may be declared there.
    knows_verbs: bool,
}

impl<'a> Resolver<'a> {
    /// Returns the file that is being read.
    fn current(&self) -> &'a Source {
        &self.sources[self.source]
    }

    fn origin(&self, span: Span) -> Origin {
        Origin {
            source: self.source,
            span,
        }
    }

    /// Returns the name at `span` of the current file.
    fn name_at(&self, span: &Span) -> Name<'a> {
        Name {
            text: &self.current().text[span.clone()],
            span: span.clone(),
        }
    }

    fn name_of(&self, argument: &Argument) -> Name<'a> {
        self.name_at(&argument.span)
    }

    /// Makes an error at `span` of the current file.
    fn error(&self, code: &'static str, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(code, message).at(self.current().place(span))
    }

    /// Returns the value of `result`, or else reports its error.
    fn report<T>(&mut self, result: Checked<T>) -> Option<T> {
        result.map_err(|problem| self.problems.push(problem)).ok()
    }

    /// Like [`Self::report`], but reports nothing about a `node` that already has a syntax error.
    fn report_for<T>(&mut self, node: &Node, result: Checked<T>) -> Option<T> {
        if node.is_valid() {
            self.report(result)
        } else {
            result.ok()
        }
    }

    /// Records that `symbol` is declared at `span` of the current file.
    fn define(&mut self, symbol: Symbol, span: &Span) {
        self.symbols
            .add_definition(symbol, self.origin(span.clone()));
    }

    /// Records that `symbol` is used at `span` of the current file.
    fn refer_to(&mut self, symbol: Symbol, span: &Span) {
        self.symbols
            .add_reference(symbol, self.origin(span.clone()));
    }

    /// Makes the error for declaring `name` again, which `first` already has. `noun` is its kind.
    fn duplicate(&self, noun: &str, name: &Name<'_>, first: &Symbol) -> Diagnostic {
        let first = self.symbols.definition(first).cloned().unwrap_or_default();
        self.duplicate_of(noun, name, &first)
    }

    fn duplicate_of(&self, noun: &str, name: &Name<'_>, first: &Origin) -> Diagnostic {
        let first = self.sources[first.source].place(first.span.clone());
        let message = format!("the {noun} `{}` is already declared, at {first}", name.text);
        self.error("duplicate", name.span.clone(), message)
            .hint("rename one of them, or merge them")
    }

    /// Finds `name` in the game's `table`, and records the reference. `noun` is the kind of thing
    /// in the table, for the error if it is not there.
    fn look_up<I: Id, T>(
        &mut self,
        name: &Name<'_>,
        noun: &str,
        table: fn(&Game) -> &Table<I, T>,
        symbol: fn(I) -> Symbol,
    ) -> Checked<I> {
        let table = table(&self.game);
        let id = table
            .find(name.text)
            .ok_or_else(|| self.unknown(noun, name, table.names()))?;
        self.refer_to(symbol(id), &name.span);
        Ok(id)
    }

    /// Makes the error that there is no `noun` called `name`, with the likeliest of `known`.
    fn unknown<'k>(
        &self,
        noun: &str,
        name: &Name<'_>,
        known: impl Iterator<Item = &'k str>,
    ) -> Diagnostic {
        let Name { text, span } = name;
        let hint = match noun {
            "variable" => format!("declare it in a script: var {text} = false"),
            "block" => format!("declare it in a script: block {text}:"),
            "object" => format!("declare it in a room: object {text} \"its name\""),
            "verb" => {
                "the verbs are look, use, talk and those under `verbs` in game.yaml".to_owned()
            }
            _ => format!("declare it in a script: {noun} {text} \"its name\""),
        };
        self.error(
            "unknown-name",
            span.clone(),
            format!("there is no {noun} `{text}`"),
        )
        .suggest(text, known, hint)
    }

    fn find_var(&mut self, name: &Name<'_>) -> Checked<VarId> {
        self.look_up(name, "variable", |game| &game.vars, Symbol::Var)
    }

    fn find_item(&mut self, name: &Name<'_>) -> Checked<ItemId> {
        self.look_up(name, "item", |game| &game.items, Symbol::Item)
    }

    fn find_character(&mut self, name: &Name<'_>) -> Checked<CharacterId> {
        self.look_up(
            name,
            "character",
            |game| &game.characters,
            Symbol::Character,
        )
    }

    /// Finds a character, or accepts the word `player`.
    fn find_who(&mut self, name: &Name<'_>) -> Checked<Who> {
        match name.text {
            "player" => Ok(Who::Player),
            _ => self.find_character(name).map(Who::Character),
        }
    }
}
