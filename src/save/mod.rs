//! Saved games. A save holds ids and no prose, so it loads in any language, and in a game that has
//! been edited since. Reloading the scripts during play is a save and a load.

mod actor;
mod anchor;
mod format1;
mod once;
mod schema;
mod speech;
mod vars;
mod world;

use serde::Deserialize;

use self::schema::{Anchor, Approach, FORMAT, Running, World};
use self::speech::LinesByKey;
use crate::diagnostic::{Diagnostic, Place};
use crate::game::{Game, Op};
use crate::sim::{Action, CallStack, Facts, Snapshot, State, Story, Thread, Utterance, Words};

pub use schema::Save;

/// Why a file is not a save that can be loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// It is malformed, for this reason.
    Damaged(String),
    /// It has a later format than this engine reads.
    Newer,
    /// It is for the game with this id.
    OtherGame(String),
}

impl From<serde_json::Error> for Unreadable {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

impl Unreadable {
    /// Returns the error to show for the save `file`.
    pub fn explain(&self, file: &str) -> Diagnostic {
        let (message, hint) = match self {
            Self::Damaged(cause) => (
                format!("this saved game is damaged: {cause}"),
                "load another",
            ),
            Self::Newer => (
                "this game was saved by a newer engine".to_owned(),
                "update the game to load it",
            ),
            Self::OtherGame(id) => (
                format!("this was saved by another game, `{id}`"),
                "load it there",
            ),
        };
        Diagnostic::error("bad-save", message)
            .at(Place::file(file))
            .hint(hint)
    }
}

impl Save {
    /// Saves `state`. `time` is the present, in milliseconds since 1970.
    pub fn of(game: &Game, state: &State, time: i64) -> Self {
        let store = |utterance: &Utterance| schema::Utterance::of(game, &state.story, utterance);
        Self {
            format: FORMAT,
            game: game.id.clone(),
            time,
            sequence: 0,
            world: World::of(game, &state.story, &state.stage),
            running: (!state.main.stack.is_done()).then(|| Running::of(game, state)),
            approach: state.approach.map(|action| Approach {
                verb: game.verbs.name(action.verb).to_owned(),
                with: action.with.map(|item| game.items.name(item).to_owned()),
                target: action.target.id(game).to_owned(),
            }),
            speech: state.main.speech.as_ref().map(store),
            history: state.history.iter().map(store).collect(),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        // Nothing in a save can fail to serialise: every map has string keys.
        serde_json::to_vec(self).unwrap_or_default()
    }

    /// Reads a save of `game`, in any released format.
    pub fn from_bytes(game: &Game, bytes: &[u8]) -> Result<Self, Unreadable> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        let save: Self = match serde_json::from_slice::<Header>(bytes)?.format {
            FORMAT => serde_json::from_slice(bytes)?,
            ..=1 => {
                let mut json = serde_json::from_slice(bytes)?;
                format1::migrate(&mut json);
                serde_json::from_value(json)?
            }
            _ => return Err(Unreadable::Newer),
        };
        if !save.world.has_valid_clock() {
            return Err(Unreadable::Damaged("its clock is out of range".to_owned()));
        }
        if save.game == game.id {
            Ok(save)
        } else {
            Err(Unreadable::OtherGame(save.game))
        }
    }

    /// Returns the state that this save stands for in `game` as it is now. If the place of a
    /// running handler is gone from its script, that is the moment before the handler began.
    pub fn restore(&self, game: &Game) -> State {
        let mut snapshot = Snapshot::at_rest(game, self.world.restore(game));
        let story = snapshot.story.clone();
        let lines = LinesByKey::new(game, self.history.iter().chain(&self.speech));
        let restore = |said: &schema::Utterance| said.restore(game, &story, lines.find(said)?);
        snapshot.history = self.history.iter().filter_map(restore).collect();

        if let Some(running) = &self.running {
            let checkpoint = running.checkpoint.as_ref().map(|world| world.restore(game));
            let Some(main) = running.restore(game) else {
                let earlier = match checkpoint {
                    Some(checkpoint) => Snapshot::at_rest(game, checkpoint),
                    None => State::start(game, self.world.seed).0.into_snapshot(),
                };
                return State::frozen(Snapshot {
                    history: snapshot.history,
                    ..earlier
                });
            };
            snapshot.main = main;
            snapshot.checkpoint = checkpoint.map(Box::new);
        }
        // The line on screen is taken from the script if it can be, since it may have been
        // reworded.
        let current = snapshot.main.stack.current(game).and_then(Op::speech);
        snapshot.main.speech = self.speech.as_ref().and_then(|said| match current {
            Some(line) => said.restore(game, &story, Words::Line(line)),
            None => restore(said),
        });
        let approach = self.approach.as_ref().filter(|_| snapshot.is_free());
        snapshot.approach = approach.and_then(|approach| approach.restore(game, &story));
        State::resume(game, snapshot)
    }
}

impl Running {
    fn of(game: &Game, state: &State) -> Self {
        let Thread {
            stack,
            until,
            walkers,
            awaits_camera,
            ..
        } = &state.main;
        Self {
            frames: stack
                .frames
                .iter()
                .map(|frame| Anchor::of(game, frame))
                .collect(),
            is_choosing: stack.is_choosing,
            until: *until,
            walkers: walkers
                .iter()
                .map(|&walker| game.characters.name(walker).to_owned())
                .collect(),
            awaits_camera: *awaits_camera,
            checkpoint: state
                .checkpoint
                .as_deref()
                .map(|(story, stage)| World::of(game, story, stage)),
        }
    }

    /// Returns `None` if the place of any of its scripts is gone.
    fn restore(&self, game: &Game) -> Option<Thread> {
        let frames = self
            .frames
            .iter()
            .map(|anchor| anchor.find(game))
            .collect::<Option<_>>()?;
        Some(Thread {
            stack: CallStack::resuming(frames, self.is_choosing),
            speech: None,
            until: self.until.min(world::MAX_TICK),
            walkers: self
                .walkers
                .iter()
                .filter_map(|name| game.characters.find(name))
                .collect(),
            awaits_camera: self.awaits_camera,
        })
    }
}

impl Approach {
    /// Returns `None` if the action is no longer possible.
    fn restore(&self, game: &Game, story: &Story) -> Option<Action> {
        let with = match &self.with {
            Some(item) => Some(game.items.find(item)?),
            None => None,
        };
        let action = Action {
            verb: game.verbs.find(&self.verb)?,
            with,
            target: story.target_named(game, &self.target)?,
        };
        story.allows(game, action).then_some(action)
    }
}
