//! Performs cues: starts what a script asks to be seen or heard, and records what the script then
//! has to wait for.

#![deny(clippy::wildcard_enum_match_arm)]

use super::run::{Role, Stepper};
use super::{Actor, Event, Facts, Gesture, Thread, Words};
use crate::game::{Cue, Facing, Id, Sprite, TICKS_PER_SECOND};

/// How long an animation that is not drawn yet takes.
const UNDRAWN_TICKS: u32 = TICKS_PER_SECOND / 2;

impl Stepper<'_> {
    /// Starts `cue` for the script that `thread` runs.
    pub(super) fn perform(&mut self, cue: &Cue, thread: &mut Thread, role: Role) {
        let game = self.game;
        // A cue can read the story but not change it, which the solver relies on.
        let (story, stage) = (&self.state.story, &mut self.state.stage);
        let now = stage.tick;
        // Makes the script wait for `ticks`, and returns the tick at which that is over.
        let mut wait = |ticks: u32| {
            thread.until = thread.until.max(now + u64::from(ticks));
            now + u64::from(ticks)
        };
        let mut gesture = |name: &str, sprite: Option<&Sprite>, facing: Facing, side: Facing| {
            let animation = sprite.and_then(|sprite| sprite.animation(name, facing, side));
            let end = wait(animation.map_or(UNDRAWN_TICKS, |(animation, _)| animation.ticks()));
            Gesture {
                name: name.to_owned(),
                start: now,
                end,
            }
        };
        match cue {
            Cue::Say(who, line) => {
                let speaker = story.who(*who);
                thread.speech = Some(self.say(Words::Line(*line), speaker, role));
            }
            // A roaming character who is not in this room is not moved, and an ambient script never
            // moves the player.
            Cue::Walk(who, _) | Cue::Place(who, _)
                if !story.is_in(game, story.who(*who), story.room())
                    && game.characters[story.who(*who)].roams
                    || (role == Role::Ambient && story.who(*who) == story.player) => {}
            Cue::Walk(who, mark) | Cue::Place(who, mark) => {
                let who = story.who(*who);
                let (point, target) = stage.locate(game, story, mark);
                let beside =
                    target.and_then(|target| stage.standing_point(game, story, who, target));
                let (to, goal) = beside.map_or((point, None), |(to, goal)| (to, Some(goal)));
                if matches!(cue, Cue::Walk(..)) {
                    stage.walk(game, story, who, to, goal);
                    thread.walkers.push(who);
                } else {
                    stage.actors[who.index()] =
                        Actor::standing(to, stage.actors[who.index()].facing);
                }
            }
            Cue::Face(who, facing) => stage.actors[story.who(*who).index()].face(*facing),
            Cue::FaceMark(who, mark) => {
                let (point, _) = stage.locate(game, story, mark);
                stage.actors[story.who(*who).index()].turn_to(point);
            }
            Cue::Animate(who, name) => {
                let (who, actor) = (story.who(*who), &mut stage.actors[story.who(*who).index()]);
                actor.gesture = Some(gesture(
                    name,
                    game.characters[who].sprite.as_ref(),
                    actor.facing,
                    actor.side,
                ));
            }
            Cue::AnimateObject(object, name) => {
                let sprite = story.look_of(game, *object).sprite;
                stage
                    .gestures
                    .insert(*object, gesture(name, sprite, Facing::Right, Facing::Right));
            }
            Cue::Wait(ticks) => _ = wait(*ticks),
            Cue::Fade { out, ticks } => {
                wait(*ticks);
                stage.fade_to(if *out { 1.0 } else { 0.0 }, *ticks);
            }
            Cue::Camera(mark) => {
                stage.focus.clone_from(mark);
                thread.awaits_camera = true;
            }
            Cue::Sound(file) => self.events.push(Event::Sound(file.clone())),
            Cue::Music(file) => stage.music.clone_from(file),
            Cue::Ambience(file) => stage.ambience.clone_from(file),
        }
    }
}
