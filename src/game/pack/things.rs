//! What a game declares, as a pack (a compiled game in one file) stores it: variables, characters,
//! items, rooms and objects, and how they look. The types of the same names in `game`, which play
//! uses, say what each field means.
//!
//! `stored!` defines each type with its conversions. After the `=` of a variant is the `game` value
//! that it stands for. An `Index` is an id of any kind, so a `name` that is one is the id of a
//! text.

use std::collections::BTreeMap;

use super::code::{Expr, Handlers};
use super::convert::{Convert, Index, Point, TableSizes, stored};
use super::lines::Origin;
use crate::{game, geometry};

/// Written as `#rrggbbaa`.
type Color = String;
type Polygon = Vec<Point>;

stored! {
    pub(super) struct Verb for game::Verb {
        name: Option<Index>,
    }
}

stored! {
    pub(super) struct Var for game::Var {
        kind: VarKind,
        initial: i32,
    }
}

stored! {
    enum VarKind for game::VarKind {
        Flag = [game::VarKind::Flag],
        Number { min: i32, max: i32 } = [game::VarKind::Number { min, max }],
        Words(words: Vec<String>) = [game::VarKind::Words(words)],
    }
}

stored! {
    pub(super) struct Character for game::Character {
        name: Index,
        gender: String,
        playable: bool,
        roams: bool,
        handlers: Handlers,
        sprite: Option<Sprite>,
        color: Color,
        speed: f32,
    }
}

stored! {
    pub(super) struct Item for game::Item {
        name: Index,
        handlers: Handlers,
        image: Option<String>,
    }
}

stored! {
    pub(super) struct Room for game::Room {
        name: Index,
        is_closeup: bool,
        objects: Vec<Index>,
        enter: Option<Index>,
        ambient: Vec<Index>,
        size: Point,
        background: Option<String>,
        layers: Vec<Layer>,
        walk_behinds: Vec<WalkBehind>,
        areas: Vec<Area>,
        spots: BTreeMap<String, Point>,
        start: Point,
        scale: Vec<(f32, f32)>,
        music: RoomMusic,
        ambience: Option<String>,
        has_file: bool,
    }
}

stored! {
    /// An empty list keeps the music, `[nil]` stops it, and `[file]` plays that file.
    struct RoomMusic(Vec<Option<String>>);
}

impl Convert<game::RoomMusic> for RoomMusic {
    fn store(music: &game::RoomMusic) -> Self {
        Self(match music {
            game::RoomMusic::Keep => Vec::new(),
            game::RoomMusic::Stop => vec![None],
            game::RoomMusic::Play(file) => vec![Some(file.clone())],
        })
    }

    fn load(mut self, _: &TableSizes) -> Option<game::RoomMusic> {
        Some(match self.0.pop() {
            None => game::RoomMusic::Keep,
            Some(None) => game::RoomMusic::Stop,
            Some(Some(file)) => game::RoomMusic::Play(file),
        })
    }
}

stored! {
    struct Area for game::Area {
        when: Option<Expr>,
        walk: Vec<Polygon>,
        holes: Vec<Polygon>,
    }
}

stored! {
    struct Layer for game::Layer {
        sprite: Sprite,
        at: Point,
        parallax: f32,
        depth: Option<f32>,
    }
}

stored! {
    struct WalkBehind for game::WalkBehind {
        area: Polygon,
        depth: f32,
    }
}

stored! {
    pub(super) struct Object for game::Object {
        room: Index,
        name: Option<Index>,
        character: Option<Index>,
        label: Option<Label>,
        is_exit: bool,
        starts_hidden: bool,
        handlers: Handlers,
        sprite: Option<Sprite>,
        states: Vec<ObjectState>,
        at: Point,
        size: Point,
        area: Option<Polygon>,
        placeholder: Option<Rect>,
        stand: Option<Point>,
        facing: Facing,
        depth: Option<f32>,
        origin: Origin,
    }
}

stored! {
    struct ObjectState for game::ObjectState {
        when: Expr,
        sprite: Option<Sprite>,
        at: Point,
        animation: Option<String>,
    }
}

stored! {
    struct Label for game::Label {
        line: Index,
        bounds: Rect,
        size: f32,
        color: Color,
        align: Align,
        vertical: Vertical,
    }
}

stored! {
    struct Rect for geometry::Rect {
        x: f32,
        y: f32,
        w: f32,
        h: f32,
    }
}

stored! {
    struct Sprite for game::Sprite {
        image: String,
        grid: [u32; 2],
        animations: BTreeMap<String, Animation>,
    }
}

stored! {
    struct Animation for game::Animation {
        frames: Vec<u32>,
        fps: f32,
    }
}

stored! {
    pub(super) struct Theme for game::Theme {
        panel: Color,
        text: Color,
        accent: Color,
        text_size: f32,
        corner: f32,
    }
}

stored! {
    #[serde(rename_all = "lowercase")]
    pub(super) enum Facing for game::Facing {
        Right = [game::Facing::Right],
        Left = [game::Facing::Left],
        Up = [game::Facing::Up],
        Down = [game::Facing::Down],
    }
}

stored! {
    #[serde(rename_all = "lowercase")]
    enum Align for game::Align {
        Start = [game::Align::Start],
        Center = [game::Align::Center],
        End = [game::Align::End],
        Left = [game::Align::Left],
        Right = [game::Align::Right],
    }
}

stored! {
    #[serde(rename_all = "lowercase")]
    enum Vertical for game::Vertical {
        Top = [game::Vertical::Top],
        Middle = [game::Vertical::Middle],
        Bottom = [game::Vertical::Bottom],
    }
}

stored! {
    #[serde(rename_all = "lowercase")]
    pub(super) enum Hinting for game::Hinting {
        On = [game::Hinting::On],
        Written = [game::Hinting::Written],
        Off = [game::Hinting::Off],
    }
}
