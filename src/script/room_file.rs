//! `data/rooms/ID.yaml`: where things are.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::cursor::{Cursor, Word};
use super::outline::Statement;
use super::sprite::At;
use super::{Checked, Compiler, ROOMS, lexer, placeholders};
use crate::assets::yaml;
use crate::color::Color;
use crate::game::{
    Align, Animation, Area, Expr, Facing, Id, Layer, ObjectId, RoomId, Variation, Vertical,
    WalkBehind,
};
use crate::geometry::{MAX_COORDINATE, Point, Polygon, Rect};

/// Finding a path takes time by the cube of this, at worst.
const MAX_WALK_CORNERS: usize = 400;

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RoomFile {
    background: Option<String>,
    size: Option<Point>,
    /// Where characters can walk.
    walk: Vec<Polygon>,
    /// Cut out of `walk`.
    holes: Vec<Polygon>,
    /// Places to walk, and holes, that are there only on a condition.
    areas: Vec<AreaKeys>,
    /// Named points for scripts to use.
    spots: BTreeMap<String, Point>,
    /// The size of characters by how far down they stand.
    scale: BTreeMap<i32, f32>,
    layers: Vec<LayerKeys>,
    /// Parts of the background that hide whoever is behind them.
    walk_behinds: Vec<WalkBehindKeys>,
    music: Option<String>,
    ambience: Option<String>,
    objects: BTreeMap<String, ObjectKeys>,
    labels: BTreeMap<String, LabelKeys>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct AreaKeys {
    #[serde(rename = "when")]
    _when: String,
    #[serde(default)]
    walk: Vec<Polygon>,
    #[serde(default)]
    holes: Vec<Polygon>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct LayerKeys {
    image: String,
    grid: Option<[u32; 2]>,
    #[serde(default)]
    animations: BTreeMap<String, Animation>,
    #[serde(default)]
    at: Point,
    parallax: Option<f32>,
    depth: Option<f32>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct WalkBehindKeys {
    area: Polygon,
    depth: Option<f32>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
struct ObjectKeys {
    image: Option<String>,
    grid: Option<[u32; 2]>,
    animations: BTreeMap<String, Animation>,
    states: Vec<StateKeys>,
    at: Option<Point>,
    area: Option<Polygon>,
    stand: Option<Point>,
    face: Facing,
    depth: Option<f32>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct StateKeys {
    #[serde(rename = "when")]
    _when: String,
    image: Option<String>,
    grid: Option<[u32; 2]>,
    #[serde(default)]
    animations: BTreeMap<String, Animation>,
    animation: Option<String>,
    at: Option<Point>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct LabelKeys {
    at: Point,
    size: Point,
    text_size: Option<f32>,
    color: Option<Color>,
    #[serde(default)]
    align: Align,
    #[serde(default)]
    vertical: Vertical,
    depth: Option<f32>,
}

impl Compiler<'_> {
    pub(super) fn read_rooms(&mut self, sources: &[usize]) {
        for room in self.game.rooms.ids() {
            self.game.rooms[room].size = self.game.size;
        }
        let mut placed = vec![false; self.game.objects.count()];
        for &source in sources {
            self.source = source;
            let name = &self.current().name[ROOMS.len()..];
            let id = name
                .rsplit('/')
                .next()
                .and_then(|file| file.rsplit_once('.'))
                .map_or(name, |(id, _)| id);
            let room = self.find(
                &self.game.rooms,
                "room",
                &Word {
                    text: id,
                    span: 0..0,
                },
            );
            let claimed = self.claim("room file", id, 0..0).and(room);
            if let Some(room) = self.note(claimed)
                && let Some((file, root)) = self.problems.absorb(yaml::typed(self.current()))
            {
                self.room = Some(room);
                self.read_room(room, file, At(&root), &mut placed);
            }
        }
        for room in self.game.rooms.ids() {
            placeholders::fill_in(&mut self.game, room, &placed);
        }
    }

    fn read_room(&mut self, id: RoomId, file: RoomFile, at: At<'_>, placed: &mut [bool]) {
        let mut areas = vec![Area {
            when: None,
            walk: file.walk,
            holes: file.holes,
        }];
        for (index, AreaKeys { walk, holes, .. }) in file.areas.into_iter().enumerate() {
            let when = self.when(at.under("areas").item(index));
            areas.push(Area {
                when: self.note(when),
                walk,
                holes,
            });
        }
        let polygons = areas
            .iter()
            .flat_map(|area| area.walk.iter().chain(&area.holes));
        if polygons
            .map(|polygon| polygon.corners().len())
            .sum::<usize>()
            > MAX_WALK_CORNERS
        {
            let message = format!("the walk area has more than {MAX_WALK_CORNERS} corners");
            self.bad_value(at.under("walk"), &message, "draw it with fewer");
        }
        let mut layers = Vec::new();
        for (index, keys) in file.layers.into_iter().enumerate() {
            let at = at.under("layers").item(index);
            let parallax = self.within(
                keys.parallax.unwrap_or(1.0),
                0.0..=10.0,
                at.under("parallax"),
            );
            let sprite = self.sprite(Some(&keys.image), keys.grid, keys.animations, at);
            layers.extend(sprite.map(|sprite| Layer {
                sprite,
                at: keys.at,
                parallax,
                depth: keys.depth,
            }));
        }
        let scale = file
            .scale
            .iter()
            .map(|(&y, &size)| (y as f32, self.within(size, 0.01..=10.0, at.under("scale"))));
        let scale = scale.collect();
        let mut sound = |name: Option<String>, key: &str| {
            name.map(|name| (name != "off").then(|| self.use_sound(&name, at.under(key).span())))
        };
        let (music, ambience) = (
            sound(file.music, "music"),
            sound(file.ambience, "ambience").flatten(),
        );
        let background = self.image(file.background.as_ref(), at.under("background"));
        let screen = self.game.size;
        // A background keeps its proportions: a room's covers the screen, and a close-up's fits in it.
        let natural = background
            .as_ref()
            .and_then(|name| self.measure(name, [1, 1]))
            .map_or(screen, |size| {
                let (across, down) = (screen.x / size.x, screen.y / size.y);
                let size = size
                    * if self.game.rooms[id].is_closeup {
                        across.min(down).min(1.0)
                    } else {
                        across.max(down)
                    };
                Point::new(
                    size.x.round().min(MAX_COORDINATE),
                    size.y.round().min(MAX_COORDINATE),
                )
            });
        let size = file.size.map_or(natural, |size| {
            let [x, y] = [size.x, size.y]
                .map(|side| self.within(side, 16.0..=MAX_COORDINATE, at.under("size")));
            Point::new(x, y)
        });

        let room = &mut self.game.rooms[id];
        (room.has_file, room.size, room.background) = (true, size, background);
        (room.areas, room.layers, room.scale, room.spots) = (areas, layers, scale, file.spots);
        (room.music, room.ambience) = (music, ambience);
        room.walk_behinds = (file.walk_behinds.into_iter())
            .map(|keys| WalkBehind {
                depth: keys.depth.unwrap_or(keys.area.bounds().bottom()),
                area: keys.area,
            })
            .collect();

        for (name, keys) in file.objects {
            if let Some(object) = self.listed(id, &name, at.under("objects"), false) {
                placed[object.index()] =
                    keys.at.is_some() || keys.area.is_some() || keys.image.is_some();
                self.read_object(object, keys, at.under("objects").under(&name));
            }
        }
        for (name, keys) in file.labels {
            let Some(object) = self.listed(id, &name, at.under("labels"), true) else {
                continue;
            };
            placed[object.index()] = true;
            let at = at.under("labels").under(&name);
            let size = keys.text_size.map_or(keys.size.y, |size| {
                self.within(size, 1.0..=1000.0, at.under("text_size"))
            });
            let [w, h] = [keys.size.x, keys.size.y]
                .map(|side| self.within(side, 1.0..=8192.0, at.under("size")));
            let object = &mut self.game.objects[object];
            object.depth = keys.depth;
            if let Some(label) = &mut object.label {
                (label.bounds, label.size, label.align) =
                    (Rect::new(keys.at.x, keys.at.y, w, h), size, keys.align);
                label.vertical = keys.vertical;
                label.color = keys.color.unwrap_or(label.color);
            }
        }
    }

    /// The object or label of `room` that a key of `list` names.
    fn listed(
        &mut self,
        room: RoomId,
        name: &str,
        list: At<'_>,
        is_label: bool,
    ) -> Option<ObjectId> {
        let is_of_kind = |&object: &ObjectId| self.game.objects[object].label.is_some() == is_label;
        let found = self
            .game
            .object_in(room, name)
            .filter(is_of_kind)
            .ok_or_else(|| {
                let kind = if is_label { "label" } else { "object" };
                let known = self.game.rooms[room]
                    .objects
                    .iter()
                    .copied()
                    .filter(is_of_kind);
                self.error(
                    "unknown-name",
                    list.key(name),
                    format!("the room's script has no {kind} `{name}`"),
                )
                .suggest(
                    name,
                    known.map(|object| self.game.object_id(object)),
                    format!("declare it inside the room: {kind} {name} \"...\""),
                )
            });
        self.note(found)
    }

    fn read_object(&mut self, id: ObjectId, keys: ObjectKeys, at: At<'_>) {
        if self.game.objects[id].character.is_some()
            && (keys.image.is_some() || !keys.states.is_empty())
        {
            self.bad_value(
                at,
                "a character looks the same in every room",
                "put its image under `characters` in game.yaml",
            );
        }
        let sprite = self.sprite(keys.image.as_ref(), keys.grid, keys.animations, at);
        let bounds = keys.area.as_ref().map(Polygon::bounds).unwrap_or_default();
        let position = keys.at.unwrap_or(match self.game.objects[id].character {
            Some(_) => Point::new(bounds.centre().x, bounds.bottom()),
            None => bounds.origin(),
        });
        let mut states = Vec::new();
        for (index, state) in keys.states.into_iter().enumerate() {
            let at = at.under("states").item(index);
            let own = self.sprite(state.image.as_ref(), state.grid, state.animations, at);
            let sprite = own.or_else(|| sprite.clone());
            if let Some(name) = &state.animation
                && !sprite
                    .as_ref()
                    .is_some_and(|sprite| sprite.has_animation(name))
            {
                let message = format!("there is no animation `{name}`");
                self.bad_value(
                    at.under("animation"),
                    &message,
                    "add it under `animations`, beside the image",
                );
            }
            if let Some(when) = self.note(self.when(at)) {
                states.push(Variation {
                    when,
                    sprite,
                    at: state.at.unwrap_or(position),
                    animation: state.animation,
                });
            }
        }
        let first = sprite
            .iter()
            .chain(states.iter().flat_map(|state| &state.sprite))
            .next()
            .filter(|_| keys.area.is_none());
        let size = first
            .and_then(|sprite| self.measure(&sprite.image, sprite.grid))
            .unwrap_or_default();
        let object = &mut self.game.objects[id];
        object.size = size;
        (object.sprite, object.states, object.at, object.area) =
            (sprite, states, position, keys.area);
        (object.stand, object.facing, object.depth) = (keys.stand, keys.face, keys.depth);
    }

    /// The condition under `when`, which is written as in a script.
    fn when(&self, at: At<'_>) -> Checked<Expr> {
        let (source, node) = (self.current(), at.under("when").0);
        let quotes = usize::from(source.text[node.span.clone()].starts_with(['"', '\'']));
        let span = node.span.start + quotes..node.span.end - quotes;
        let statement = Statement {
            tokens: lexer::tokens(source, span.clone())?.0,
            span,
            ..Statement::default()
        };
        let mut cursor = Cursor::new(source, &statement, "when: door == open and not has key");
        let condition = self.condition(&mut cursor)?;
        cursor.finish().map(|()| condition)
    }
}
