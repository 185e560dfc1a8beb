//! Puts a line on stage: the full state of a game at the moment that it is shown.

use std::sync::Arc;

use super::goal::{is_in_sight, line_of};
use crate::game::{Game, Id, LineKind, LineRef};
use crate::sim::{self, Command, Facts, State, Story, Target, Words};

/// How often a scene is played for a reply that comes by turns or by chance.
const MOST_TAKES: usize = 300;
/// How many pauses of its ambient scripts a room is watched for.
const MOST_PAUSES: usize = 5_000;

/// One interaction: where it starts, and what the player does in it.
#[derive(Clone, Debug, Default)]
pub struct LineRoute {
    /// `None` is the game's opening.
    start: Option<Arc<Story>>,
    commands: Vec<Command>,
}

/// A line as a player comes upon it.
#[derive(Clone, Debug)]
pub struct Staged {
    pub state: State,
    /// What to point at, for a name.
    pub pointed: Option<Target>,
}

impl LineRoute {
    pub(super) fn at(story: &Story) -> Self {
        Self {
            start: Some(Arc::new(story.clone())),
            commands: Vec::new(),
        }
    }

    pub(super) fn then(&self, command: Command) -> Self {
        Self {
            start: self.start.clone(),
            commands: [&self.commands[..], &[command]].concat(),
        }
    }

    /// Plays the scene up to `line`. An option is shown in its list.
    pub fn stage(&self, game: &Game, line: LineRef) -> Option<Staged> {
        let staged = match (game.lines[line].speaker(), &self.start) {
            (Some(_), _) => Staged {
                state: self.hear(game, line)?,
                pointed: None,
            },
            (None, start) if start.is_none() || !self.commands.is_empty() => Staged {
                state: self.hear(game, line)?,
                pointed: None,
            },
            (None, start) => view(game, start.as_deref()?, line),
        };
        // The player's eyes have had time to adjust, unless the line is said in the dark.
        let mut snapshot = staged.state.into_snapshot();
        snapshot.stage.fade = snapshot.stage.fade.finished();
        let state = State::frozen(snapshot);
        Some(Staged { state, ..staged })
    }

    fn hear(&self, game: &Game, line: LineRef) -> Option<State> {
        let is_shown = |state: &State| match game.lines[line].kind {
            LineKind::Label(object) => {
                !state.is_free()
                    && state.approach.is_none()
                    && is_in_sight(game, &state.story, Target::Object(object))
            }
            LineKind::Choice => state.options(game).contains(&line),
            _ => state.speech().any(|said| said.words == Words::Line(line)),
        };
        let (mut picks, mut seed) = (Default::default(), 0);
        for _ in 0..MOST_TAKES {
            let story = self
                .start
                .as_deref()
                .cloned()
                .unwrap_or_else(|| Story::new(game));
            let mut snapshot = State::at_rest(game, story, seed).into_snapshot();
            snapshot.stage.picks = picks;
            let mut state = match self.start {
                Some(_) => State::frozen(snapshot),
                None => State::entering(game, snapshot).0,
            };
            let mut commands = self.commands.iter();
            while !is_shown(&state) {
                match state.awaits_player().then(|| commands.next()) {
                    None => sim::step(game, &mut state, Command::Finish),
                    Some(Some(&command)) => sim::step(game, &mut state, command),
                    Some(None) => break,
                };
            }
            let is_overheard = self.commands.is_empty() && self.start.is_some();
            for _ in 0..if is_overheard { MOST_PAUSES } else { 0 } {
                if !is_shown(&state) {
                    sim::step(game, &mut state, Command::FinishAmbient);
                    sim::step(game, &mut state, Command::Tick);
                }
            }
            if is_shown(&state) {
                return Some(state);
            } else if is_overheard {
                break;
            }
            (picks, seed) = (state.stage.picks.clone(), state.stage.seed);
        }
        None
    }
}

/// `story` with the player beside what `line` names or labels.
fn view(game: &Game, story: &Story, line: LineRef) -> Staged {
    let mut state = State::at_rest(game, story.clone(), 0).into_snapshot();
    let objects = game.rooms[story.view()]
        .objects
        .iter()
        .map(|&object| Target::Object(object));
    let target = objects
        .chain(story.targets(game))
        .find(|&target| line_of(game, target) == Some(line));
    let pointed = target.map(|target| match target {
        Target::Object(object) => game.objects[object]
            .character
            .map_or(target, Target::Character),
        _ => target,
    });
    if let Some(target) = pointed.filter(|_| game.rooms[story.room()].size != game.size) {
        state.stage.approach(game, story, target);
        state.stage.actors[story.player.index()].arrive();
        // A label may be far from where it is read.
        state.stage.focus = Some(target.id(game).to_owned());
        state.stage.snap_camera(game, story);
        state.stage.focus = None;
    }
    Staged {
        state: State::frozen(state),
        pointed: pointed.filter(|&target| story.offers_target(game, target)),
    }
}
