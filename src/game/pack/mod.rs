//! How a pack, the one file that a game ships as, stores the compiled game.
//!
//! The stored types are a schema of their own, apart from the types that play uses. They are
//! written as MessagePack with the name of every field and variant, and a test compares the schema
//! with `tests/stored/pack.schema.json`. Packs that have shipped must always open, so:
//!
//! - A new variant, or a new last field with `#[serde(default)]`, needs no new format.
//! - Any other change raises `assets::pack::FORMAT`, and adds a migration like [`format1`].
//!
//! A pack is made of *blocks*, each with one kind of data. The fields of `StoredGame` mean what
//! those of `game::Game` do.

mod code;
mod convert;
mod format1;
mod lines;
mod things;
mod validate;

use std::collections::BTreeMap;

use self::convert::{Convert, Index, Point, Table, TableSizes, stored};
use self::lines::{Lines, Origin};
use crate::assets::pack::{Pack, Packer};
use crate::diagnostic::{Result, Source};
use crate::game;

/// The name by which the block that holds the game is found in a pack.
const KIND: &str = "game";

stored! {
    /// The `game` block. `L` is how the lines are stored, in which formats 1 and 2 differ.
    pub struct StoredGame<L = Lines> {
        id: String,
        title: Index,
        version: String,
        icon: Option<String>,
        size: Point,
        pixel_art: bool,
        fonts: Vec<String>,
        theme: things::Theme,
        title_background: Option<String>,
        title_music: Option<String>,
        start_room: Index,
        start_player: Index,
        verbs: Table<things::Verb>,
        vars: Table<things::Var>,
        characters: Table<things::Character>,
        items: Table<things::Item>,
        rooms: Table<things::Room>,
        objects: Table<things::Object>,
        scripts: Table<code::Script>,
        onces: Table<code::Once>,
        lines: L,
        defaults: code::Handlers,
        hints: Vec<code::Hint>,
        hinting: things::Hinting,
        has_ending: bool,
        files: BTreeMap<String, Origin>,
        sources: Vec<SourceFile>,
    }
}

stored! {
    /// A file that the game was compiled from, without its text.
    struct SourceFile {
        name: String,
    }
}

impl Convert<Source> for SourceFile {
    fn store(source: &Source) -> Self {
        let name = source.name.clone();
        Self { name }
    }

    fn load(self, _: &TableSizes) -> Option<Source> {
        Some(Source::new(self.name, ""))
    }
}

impl StoredGame {
    /// Returns the stored form of `game`.
    pub fn of(game: &game::Game) -> Self {
        Self {
            id: game.id.clone(),
            title: Convert::store(&game.title),
            version: game.version.clone(),
            icon: game.icon.clone(),
            size: Convert::store(&game.size),
            pixel_art: game.pixel_art,
            fonts: game.fonts.clone(),
            theme: Convert::store(&game.theme),
            title_background: game.title_background.clone(),
            title_music: game.title_music.clone(),
            start_room: Convert::store(&game.start_room),
            start_player: Convert::store(&game.start_player),
            verbs: Convert::store(&game.verbs),
            vars: Convert::store(&game.vars),
            characters: Convert::store(&game.characters),
            items: Convert::store(&game.items),
            rooms: Convert::store(&game.rooms),
            objects: Convert::store(&game.objects),
            scripts: Convert::store(&game.scripts),
            onces: Convert::store(&game.onces),
            lines: Convert::store(&game.lines),
            defaults: Convert::store(&game.defaults),
            hints: Convert::store(&game.hints),
            hinting: Convert::store(&game.hinting),
            has_ending: game.has_ending,
            files: Convert::store(&game.files),
            sources: Convert::store(&game.sources),
        }
    }
}

impl<L: Into<Lines>> StoredGame<L> {
    /// Returns the game, or `None` if an id or a value in it is not valid.
    fn load(self) -> Option<game::Game> {
        let lines: Lines = self.lines.into();
        let sizes = &TableSizes {
            characters: self.characters.count(),
            items: self.items.count(),
            lines: lines.count(),
            objects: self.objects.count(),
            onces: self.onces.count(),
            rooms: self.rooms.count(),
            scripts: self.scripts.count(),
            vars: self.vars.count(),
            verbs: self.verbs.count(),
        };
        Some(game::Game {
            id: self.id,
            title: self.title.load(sizes)?,
            version: self.version,
            icon: self.icon,
            size: self.size.load(sizes)?,
            pixel_art: self.pixel_art,
            fonts: self.fonts,
            theme: self.theme.load(sizes)?,
            title_background: self.title_background,
            title_music: self.title_music,
            start_room: self.start_room.load(sizes)?,
            start_player: self.start_player.load(sizes)?,
            verbs: self.verbs.load(sizes)?,
            vars: self.vars.load(sizes)?,
            characters: self.characters.load(sizes)?,
            items: self.items.load(sizes)?,
            rooms: self.rooms.load(sizes)?,
            objects: self.objects.load(sizes)?,
            scripts: self.scripts.load(sizes)?,
            onces: self.onces.load(sizes)?,
            lines: lines.load(sizes)?,
            defaults: self.defaults.load(sizes)?,
            hints: self.hints.load(sizes)?,
            hinting: self.hinting.load(sizes)?,
            has_ending: self.has_ending,
            files: self.files.load(sizes)?,
            sources: self.sources.load(sizes)?,
            players: Default::default(),
        })
    }
}

impl game::Game {
    /// Adds the game to a pack that is being made.
    pub fn pack(&self, packer: &mut Packer) -> Result<()> {
        packer.encode(KIND, &StoredGame::of(self))
    }

    /// Reads the game from a pack of any released format.
    ///
    /// A checksum shows only that the block is as it was written, and not who wrote it. So whatever
    /// play relies on the compiler for is checked again.
    pub fn unpack(pack: &Pack) -> Result<Self> {
        let block = pack.require(KIND)?;
        let game = match pack.format {
            1 => pack.decode::<StoredGame<format1::Lines>>(block)?.load(),
            _ => pack.decode::<StoredGame>(block)?.load(),
        };
        game.filter(|game| game.id == pack.about.game && game.is_valid())
            .ok_or_else(|| pack.damage("its story does not hold together"))
    }
}
