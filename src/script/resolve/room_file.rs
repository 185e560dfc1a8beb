//! Reads the room files, `data/rooms/ID.yaml`, into the game's rooms and objects.

use foldhash::{HashMap, HashSet};

use super::room_keys::{AreaKeys, LabelKeys, LayerKeys, ObjectKeys, RoomFile, StateKeys};
use super::yaml_place::YamlPlace;
use super::{Checked, Name, Resolver, placeholders};
use crate::assets::{canonical_name, yaml};
use crate::game::{
    Area, Expr, Layer, ObjectId, ObjectState, RoomId, RoomMusic, Sprite, WalkBehind,
};
use crate::geometry::{MAX_COORDINATE, Point, Polygon, Rect};
use crate::script::syntax::expr::parse_condition;
use crate::script::{Symbol, is_room_file};

/// The most corners in a room's walk area. Finding a path takes time by the cube of this, at worst.
const MAX_WALK_CORNERS: usize = 400;

/// Which list of a room's file a key is in.
#[derive(Clone, Copy, PartialEq)]
enum List {
    Objects,
    Labels,
}

impl Resolver<'_> {
    /// Reads every room's file, and then makes up positions for whatever still has none.
    pub(super) fn read_room_files(&mut self) {
        for room in self.game.rooms.ids() {
            self.game.rooms[room].size = self.game.size;
        }
        let (mut placed, mut first_files) = (HashSet::default(), HashMap::default());
        for (position, source) in self
            .sources
            .iter()
            .enumerate()
            .filter(|(_, source)| is_room_file(&source.name))
        {
            self.source = position;
            let name = canonical_name(&source.name);
            let file_name = name.rsplit('/').next().unwrap_or_default();
            let id = Name {
                text: file_name.rsplit_once('.').map_or(file_name, |(id, _)| id),
                span: 0..0,
            };
            let first = first_files
                .entry(id.text.to_owned())
                .or_insert(self.origin(0..0));
            let room = match first.source == position {
                true => self.find_room_or_closeup(&id, "room"),
                false => Err(self.duplicate_of("room file", &id, first)),
            };
            if let Some(room) = self.report(room)
                && let Some((file, root)) = self.problems.absorb(yaml::parse_typed(source))
            {
                self.room = Some(room);
                self.read_room(room, file, YamlPlace(&root), &mut placed);
            }
        }
        for room in self.game.rooms.ids() {
            placeholders::fill_in(&mut self.game, room, &placed);
        }
        self.places.add_marks(&self.game);
    }

    /// Reads one room's file. It adds the objects that the file gives a position to `placed`.
    fn read_room(
        &mut self,
        id: RoomId,
        file: RoomFile,
        at: YamlPlace<'_>,
        placed: &mut HashSet<ObjectId>,
    ) {
        let always = Area {
            when: None,
            walk: file.walk,
            holes: file.holes,
        };
        let areas = self.read_areas(always, file.areas, at);
        let layers = self.read_layers(file.layers, at.under("layers"));
        let in_range = |(&y, &scale): (&i32, _)| {
            (
                y as f32,
                self.in_range(scale, 0.01..=10.0, at.under("scale")),
            )
        };
        let scale = file.scale.iter().map(in_range).collect();
        let music = match file.music.as_deref() {
            None => RoomMusic::Keep,
            Some("off") => RoomMusic::Stop,
            Some(name) => RoomMusic::Play(self.use_sound(name, at.under("music").span())),
        };
        let ambience = file.ambience.filter(|name| name != "off");
        let ambience = ambience.map(|name| self.use_sound(&name, at.under("ambience").span()));
        let background = self.use_image(file.background.as_ref(), at.under("background"));
        let size = match file.size {
            Some(Point { x, y }) => {
                let [x, y] =
                    [x, y].map(|side| self.in_range(side, 16.0..=MAX_COORDINATE, at.under("size")));
                Point::new(x, y)
            }
            None => self.default_size(id, background.as_deref()),
        };
        for name in file.spots.keys() {
            self.define(
                Symbol::Spot(id, name.as_str().into()),
                &at.under("spots").key(name).span,
            );
        }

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
            let found = self.find_listed(id, &at.under("objects").key(&name), List::Objects);
            if let Some(object) = self.report(found) {
                if keys.at.is_some() || keys.area.is_some() || keys.image.is_some() {
                    placed.insert(object);
                }
                self.read_object(object, keys, at.under("objects").under(&name));
            }
        }
        for (name, keys) in file.labels {
            let found = self.find_listed(id, &at.under("labels").key(&name), List::Labels);
            if let Some(label) = self.report(found) {
                placed.insert(label);
                self.read_label(label, &keys, at.under("labels").under(&name));
            }
        }
    }

    /// Returns the parts of the walk area: the one that `always` counts, and the `conditional`
    /// ones.
    fn read_areas(
        &mut self,
        always: Area,
        conditional: Vec<AreaKeys>,
        at: YamlPlace<'_>,
    ) -> Vec<Area> {
        let mut areas = vec![always];
        for (index, AreaKeys { walk, holes, .. }) in conditional.into_iter().enumerate() {
            let when = self.read_when(at.under("areas").item(index));
            areas.push(Area { when, walk, holes });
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
            self.report_value(at.under("walk"), &message, "draw it with fewer");
        }
        areas
    }

    fn read_layers(&mut self, list: Vec<LayerKeys>, at: YamlPlace<'_>) -> Vec<Layer> {
        let read = |(index, keys): (usize, LayerKeys)| {
            let at = at.item(index);
            let parallax = self.in_range(
                keys.parallax.unwrap_or(1.0),
                0.0..=10.0,
                at.under("parallax"),
            );
            let sprite = self.sprite(Some(&keys.image), keys.grid, keys.animations, at)?;
            Some(Layer {
                sprite,
                at: keys.at,
                parallax,
                depth: keys.depth,
            })
        };
        list.into_iter().enumerate().filter_map(read).collect()
    }

    /// Returns the size of a room whose file gives none. Its background keeps its proportions: that
    /// of a room covers the screen, and that of a close-up fits inside it.
    fn default_size(&self, room: RoomId, background: Option<&str>) -> Point {
        let screen = self.game.size;
        let Some(image) = background.and_then(|name| self.frame_size(name, [1, 1])) else {
            return screen;
        };
        let (across, down) = (screen.x / image.x, screen.y / image.y);
        let size = match self.game.rooms[room].is_closeup {
            true => image * across.min(down).min(1.0),
            false => image * across.max(down),
        };
        Point::new(
            size.x.round().min(MAX_COORDINATE),
            size.y.round().min(MAX_COORDINATE),
        )
    }

    /// Finds the object or label of `room` that a key of `list` names.
    fn find_listed(&mut self, room: RoomId, key: &Name<'_>, list: List) -> Checked<ObjectId> {
        let (game, Name { text, span }) = (&self.game, key);
        let belongs =
            |&object: &ObjectId| game.objects[object].label.is_some() == (list == List::Labels);
        let object = game.object_in(room, text).filter(belongs).ok_or_else(|| {
            let noun = if list == List::Labels {
                "label"
            } else {
                "object"
            };
            let known = game.rooms[room].objects.iter().copied().filter(belongs);
            self.error(
                "unknown-name",
                span.clone(),
                format!("the room's script has no {noun} `{text}`"),
            )
            .suggest(
                text,
                known.map(|object| game.object_id(object)),
                format!("declare it inside the room: {noun} {text} \"...\""),
            )
        })?;
        self.refer_to(Symbol::Object(object), span);
        Ok(object)
    }

    fn read_label(&mut self, id: ObjectId, keys: &LabelKeys, at: YamlPlace<'_>) {
        let size = keys.text_size.map_or(keys.size.y, |size| {
            self.in_range(size, 1.0..=1000.0, at.under("text_size"))
        });
        let [width, height] = [keys.size.x, keys.size.y]
            .map(|side| self.in_range(side, 1.0..=8192.0, at.under("size")));
        let object = &mut self.game.objects[id];
        object.depth = keys.depth;
        if let Some(label) = &mut object.label {
            label.bounds = Rect::new(keys.at.x, keys.at.y, width, height);
            (label.size, label.align, label.vertical) = (size, keys.align, keys.vertical);
            label.color = keys.color.unwrap_or(label.color);
        }
    }

    fn read_object(&mut self, id: ObjectId, keys: ObjectKeys, at: YamlPlace<'_>) {
        let is_character = self.game.objects[id].character.is_some();
        if is_character && (keys.image.is_some() || !keys.states.is_empty()) {
            let hint = "put its image under `characters` in game.yaml";
            self.report_value(at, "a character looks the same in every room", hint);
        }
        let sprite = self.sprite(keys.image.as_ref(), keys.grid, keys.animations, at);
        let bounds = keys.area.as_ref().map(Polygon::bounds).unwrap_or_default();
        let position = keys.at.unwrap_or(match is_character {
            true => Point::new(bounds.centre().x, bounds.bottom()),
            false => bounds.origin(),
        });
        let read = |(index, state)| {
            self.read_state(
                state,
                sprite.as_ref(),
                position,
                at.under("states").item(index),
            )
        };
        let states = keys
            .states
            .into_iter()
            .enumerate()
            .filter_map(read)
            .collect();

        let object = &mut self.game.objects[id];
        (object.sprite, object.states, object.at, object.area) =
            (sprite, states, position, keys.area);
        (object.stand, object.facing, object.depth) = (keys.stand, keys.face, keys.depth);
        let object = &self.game.objects[id];
        let first = object.sprites().next().filter(|_| object.area.is_none());
        let size = first.and_then(|sprite| self.frame_size(&sprite.image, sprite.grid));
        self.game.objects[id].size = size.unwrap_or_default();
    }

    /// Reads one of an object's `states`. It has the object's `sprite` and `position`, unless it
    /// gives its own.
    fn read_state(
        &mut self,
        keys: StateKeys,
        sprite: Option<&Sprite>,
        position: Point,
        at: YamlPlace<'_>,
    ) -> Option<ObjectState> {
        let own = self.sprite(keys.image.as_ref(), keys.grid, keys.animations, at);
        let sprite = own.or_else(|| sprite.cloned());
        if let Some(name) = &keys.animation
            && !sprite
                .as_ref()
                .is_some_and(|sprite| sprite.has_animation(name))
        {
            let hint = "add it under `animations`, beside the image";
            self.report_value(
                at.under("animation"),
                &format!("there is no animation `{name}`"),
                hint,
            );
        }
        Some(ObjectState {
            when: self.read_when(at)?,
            sprite,
            at: keys.at.unwrap_or(position),
            animation: keys.animation,
        })
    }

    /// Reads the condition under the key `when` of the map at `at`. It is parsed where it stands in
    /// the file, so that errors and references point into it.
    fn read_when(&mut self, at: YamlPlace<'_>) -> Option<Expr> {
        let (source, node) = (self.current(), at.under("when").0);
        let span = node.content_span(&source.text);
        let condition =
            parse_condition(source, span).and_then(|syntax| self.resolve_condition(&syntax));
        self.report(condition)
    }
}
