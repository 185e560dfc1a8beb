//! The half of the state that is only seen and heard: positions, timers, camera and music.

use std::collections::BTreeMap;

use super::{Actor, Facts, Gesture, Story, Target};
use crate::game::{
    Area, CharacterId, Facing, Game, Id, Mark, ObjectId, Order, RoomMusic, ScriptId,
    TICKS_PER_SECOND,
};
use crate::geometry::{Point, Polygon, WalkArea};

/// How long a room takes to fade in.
const ARRIVAL_TICKS: u32 = 14;

/// The screen's darkness, from 0 to 1, as it changes between two ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fade {
    pub from: f32,
    pub to: f32,
    pub start: u64,
    pub end: u64,
}

impl Fade {
    /// Returns the fade as it is once it is over.
    pub fn finished(self) -> Self {
        Self {
            from: self.to,
            start: 0,
            end: 0,
            ..self
        }
    }

    /// Returns the darkness at `tick`.
    pub fn at(&self, tick: u64) -> f32 {
        if tick >= self.end {
            return self.to;
        }
        let share = tick.saturating_sub(self.start) as f32
            / self.end.saturating_sub(self.start).max(1) as f32;
        self.from + (self.to - self.from) * share
    }
}

/// Where everyone stands and what is playing. No condition can read it.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    /// The clock of the game.
    pub tick: u64,
    /// The body of each character, indexed by its id.
    pub actors: Vec<Actor>,
    /// The animations that objects have been told to play.
    pub gestures: BTreeMap<ObjectId, Gesture>,
    /// The point of the room that is at the top left of the screen.
    pub camera: Point,
    /// What the camera looks at, if not the player.
    pub focus: Option<Mark>,
    pub fade: Fade,
    pub music: Option<String>,
    pub ambience: Option<String>,
    /// The reply that each `cycle`, `sequence` and `random` gave last, by its script and position.
    pub picks: BTreeMap<(ScriptId, usize), usize>,
    /// The state of the random number generator.
    pub seed: u64,
    /// The serial number of the last line that was said.
    pub lines_said: u64,
}

impl Stage {
    /// Returns the stage for `story`, with everyone in their default place.
    pub fn new(game: &Game, story: &Story, seed: u64) -> Self {
        let mut stage = Self {
            tick: 0,
            actors: vec![Actor::default(); game.characters.count()],
            gestures: BTreeMap::new(),
            camera: Point::default(),
            focus: None,
            fade: Fade::default(),
            music: None,
            ambience: None,
            picks: BTreeMap::new(),
            seed,
            lines_said: 0,
        };
        for character in game.characters.ids() {
            stage.place(game, story, character, None);
        }
        stage.enter_room(game, story);
        stage.fade = Fade::default();
        stage
    }

    /// Returns how the room's file has `character` stand, or `None` if its room does not list it.
    pub fn default_pose(game: &Game, story: &Story, character: CharacterId) -> Option<Actor> {
        let room = story.locations[character.index()].unwrap_or(story.room());
        let object = &game.objects[game.object_of(room, character)?];
        Some(Actor::standing(object.at, object.facing))
    }

    /// Stands `character` in the room that the story has it in: at `spot`, or else in its default
    /// pose, or else at the room's start.
    pub(super) fn place(
        &mut self,
        game: &Game,
        story: &Story,
        character: CharacterId,
        spot: Option<&str>,
    ) {
        let room = &game.rooms[story.locations[character.index()].unwrap_or(story.room())];
        let default = Self::default_pose(game, story, character)
            .filter(|_| spot.is_none() && character != story.player);
        let at = room.spot(spot);
        let inwards = if at.x > room.size.x / 2.0 {
            Facing::Left
        } else {
            Facing::Right
        };
        self.actors[character.index()] = default.unwrap_or_else(|| Actor::standing(at, inwards));
    }

    /// Moves the player, who has just come in, further in if another playable character is there.
    pub(super) fn make_way(&mut self, game: &Game, story: &Story) {
        let (room, at) = (
            &game.rooms[story.room()],
            self.actors[story.player.index()].at,
        );
        let gap = talking_distance(game, story, at);
        let is_in_the_way = |other: CharacterId| {
            other != story.player
                && game.characters[other].playable
                && self.actors[other.index()].at.distance(at) < gap / 2.0
        };
        if story
            .characters_in(game, story.room())
            .into_iter()
            .any(is_in_the_way)
        {
            let inwards = if at.x > room.size.x / 2.0 { -gap } else { gap };
            self.actors[story.player.index()].at =
                Self::walk_area(game, story).nearest(at + Point::new(inwards, 0.0));
        }
    }

    /// Sets the stage for the player's room: its characters, sounds and camera, and a fade in.
    pub(super) fn enter_room(&mut self, game: &Game, story: &Story) {
        let room = &game.rooms[story.room()];
        self.actors.iter_mut().for_each(Actor::stop);
        for character in room
            .objects
            .iter()
            .filter_map(|&object| game.objects[object].character)
        {
            if !game.characters[character].roams {
                self.place(game, story, character, None);
            }
        }
        self.gestures.clear();
        match &room.music {
            RoomMusic::Keep => {}
            RoomMusic::Stop => self.music = None,
            RoomMusic::Play(file) => self.music = Some(file.clone()),
        }
        self.ambience.clone_from(&room.ambience);
        self.snap_camera(game, story);
        // A script that has faded out will fade in when it is ready.
        if self.fade.to == 0.0 {
            self.fade = Fade {
                from: 1.0,
                to: 0.0,
                start: self.tick,
                end: self.tick + u64::from(ARRIVAL_TICKS),
            };
        }
    }

    /// Starts a fade from the present darkness to `to`.
    pub(super) fn fade_to(&mut self, to: f32, ticks: u32) {
        self.fade = Fade {
            from: self.fade.at(self.tick),
            to,
            start: self.tick,
            end: self.tick + u64::from(ticks),
        };
    }

    /// When a handler ends: points the camera at the player, and fades a dark screen back in.
    pub(super) fn return_to_player(&mut self, story: &Story) {
        self.focus = None;
        if self.fade.to > 0.0 && !story.ended {
            self.fade_to(0.0, ARRIVAL_TICKS);
        }
    }

    /// Advances the clock, the walks and the camera by one tick.
    pub(super) fn advance(&mut self, game: &Game, story: &Story) {
        self.tick += 1;
        let room = &game.rooms[story.room()];
        for (character, actor) in game.characters.values().zip(&mut self.actors) {
            actor.walk(character.speed * room.scale_at(actor.at.y) / TICKS_PER_SECOND as f32);
        }
        let target = self.camera_target(game, story);
        let distance = self.camera.distance(target);
        let stride = (distance * 0.08).clamp(game.size.x / 2000.0, game.size.x / 80.0);
        self.camera = if distance <= stride {
            target
        } else {
            self.camera.lerp(target, stride / distance)
        };
    }

    /// Whether no fade, walk, gesture or movement of the camera is under way.
    pub(super) fn is_still(&self, game: &Game, story: &Story) -> bool {
        let mut gestures = self
            .actors
            .iter()
            .flat_map(|actor| &actor.gesture)
            .chain(self.gestures.values());
        self.tick >= self.fade.end
            && !self.actors.iter().any(Actor::is_walking)
            && !gestures.any(|gesture| gesture.end > self.tick)
            && !self.is_camera_moving(game, story)
    }

    /// Returns where the camera comes to rest: with its subject as near the middle as the room
    /// allows.
    fn camera_target(&self, game: &Game, story: &Story) -> Point {
        let subject = match &self.focus {
            Some(mark) => self.locate(game, story, mark).0,
            None => self.actors[story.player.index()].at - Point::new(0.0, game.size.y / 4.0),
        };
        let (wanted, slack) = (
            subject - game.size * 0.5,
            game.rooms[story.room()].size - game.size,
        );
        // A room that is smaller than the screen stays in its middle.
        let within = |wanted: f32, slack: f32| {
            if slack > 0.0 {
                wanted.clamp(0.0, slack)
            } else {
                slack / 2.0
            }
        };
        Point::new(within(wanted.x, slack.x), within(wanted.y, slack.y))
    }

    pub(super) fn is_camera_moving(&self, game: &Game, story: &Story) -> bool {
        self.camera != self.camera_target(game, story)
    }

    pub fn snap_camera(&mut self, game: &Game, story: &Story) {
        self.camera = self.camera_target(game, story);
    }

    /// Returns where `mark` is in the room on screen, and the thing that it names unless that is a
    /// spot. An unknown mark is the room's start.
    pub(super) fn locate(&self, game: &Game, story: &Story, mark: &str) -> (Point, Option<Target>) {
        let room = &game.rooms[story.room()];
        let character = if mark == "player" {
            Some(story.player)
        } else {
            game.characters.find(mark)
        };
        match (
            room.spots.get(mark),
            character,
            game.object_in(story.room(), mark),
        ) {
            (Some(&spot), ..) => (spot, None),
            (_, Some(who), _) => (self.actors[who.index()].at, Some(Target::Character(who))),
            (_, _, Some(object)) => (
                game.objects[object].bounds().centre(),
                Some(Target::Object(object)),
            ),
            _ => (room.start, None),
        }
    }

    /// Returns where characters can walk in the player's room, in the current state of the story.
    pub fn walk_area(game: &Game, story: &Story) -> WalkArea {
        let is_open = |area: &&Area| {
            area.when
                .as_ref()
                .is_none_or(|when| story.holds(game, when))
        };
        let open = game.rooms[story.room()].areas.iter().filter(is_open);
        let all = |part: fn(&Area) -> &Vec<Polygon>| open.clone().flat_map(part).cloned().collect();
        WalkArea::new(all(|area| &area.walk), all(|area| &area.holes))
    }

    /// Sets `who` walking as near `to` as the floor allows, to face `goal` there.
    pub(super) fn walk(
        &mut self,
        game: &Game,
        story: &Story,
        who: CharacterId,
        to: Point,
        goal: Option<Point>,
    ) {
        let (floor, actor) = (Self::walk_area(game, story), &mut self.actors[who.index()]);
        let on_floor = floor.nearest(actor.at);
        actor.follow([vec![on_floor], floor.path(on_floor, to)].concat(), goal);
    }

    /// Returns where `who` stands to act on `target`, and the point that they then face.
    pub(super) fn standing_point(
        &self,
        game: &Game,
        story: &Story,
        who: CharacterId,
        target: Target,
    ) -> Option<(Point, Point)> {
        match target {
            Target::Item(_) => None,
            Target::Object(id) => Some((
                game.objects[id].standing_point(),
                game.objects[id].bounds().centre(),
            )),
            Target::Character(other) => {
                let at = self.actors[other.index()].at;
                let listed = game
                    .object_of(story.room(), other)
                    .map(|object| &game.objects[object]);
                let declared = listed
                    .filter(|object| object.at == at)
                    .and_then(|object| object.stand);
                let side = if self.actors[who.index()].at.x < at.x {
                    -1.0
                } else {
                    1.0
                };
                let gap = talking_distance(game, story, at);
                Some((declared.unwrap_or(at + Point::new(side * gap, 0.0)), at))
            }
        }
    }

    /// Sets the player walking over to `target`. For an item, or in a close-up, they just stop.
    pub fn approach(&mut self, game: &Game, story: &Story, target: Target) {
        if let Target::Character(other) = target {
            self.actors[other.index()].stop();
        }
        match self
            .standing_point(game, story, story.player, target)
            .filter(|_| story.closeup.is_none())
        {
            Some((stand, goal)) => self.walk(game, story, story.player, stand, Some(goal)),
            None => self.actors[story.player.index()].stop(),
        }
    }

    /// Picks the next of the `count` replies of the statement at `place`.
    pub(super) fn pick(&mut self, order: Order, place: (ScriptId, usize), count: usize) -> usize {
        let mut random = fastrand::Rng::with_seed(self.seed);
        let pick = match (order, self.picks.get(&place).map(|last| last % count)) {
            (Order::Cycle | Order::Sequence, None) => 0,
            (Order::Cycle, Some(last)) => (last + 1) % count,
            (Order::Sequence, Some(last)) => (last + 1).min(count - 1),
            (Order::Random, None) => random.u32(0..count as u32) as usize,
            (Order::Random, Some(last)) => {
                (last + random.u32(1..count.max(2) as u32) as usize) % count
            }
        };
        self.seed = random.get_seed();
        self.picks.insert(place, pick);
        pick
    }
}

/// Returns how far apart two characters stand to talk, at the point `at`.
fn talking_distance(game: &Game, story: &Story, at: Point) -> f32 {
    game.size.y * 0.25 * game.rooms[story.room()].scale_at(at.y)
}
