//! Saved games. A save names things and holds no prose, so it loads in any language and fits a
//! game that has been edited since. Reloading scripts is a save and a load.

mod anchor;
mod once;
mod scene;
mod speech;
mod vars;

use serde::{Deserialize, Serialize};

use self::anchor::Anchor;
use self::scene::Scene;
use self::speech::Said;
use crate::diagnostic::{Diagnostic, Place};
use crate::game::{Game, Op};
use crate::sim::{Action, Command, Facts, State, Strand, Target, Thread, Utterance, Words, step};

/// The version of the format. A change that older engines would misread raises it, and adds a
/// migration to [`Save::from_bytes`].
const FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Save {
    format: u32,
    game: String,
    /// Milliseconds since 1970.
    pub time: i64,
    /// Its place in the order in which a player's saves were written, from 1. It is 0 if unknown.
    #[serde(default)]
    pub sequence: u64,
    scene: Scene,
    running: Option<Running>,
    approach: Option<Approach>,
    speech: Option<Said>,
    history: Vec<Said>,
}

/// A script in progress.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Running {
    frames: Vec<Anchor>,
    is_choosing: bool,
    until: u64,
    walkers: Vec<String>,
    awaits_camera: bool,
    /// What to go back to if its place is gone. `None` is the start of the game.
    began: Option<Scene>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Approach {
    verb: String,
    with: Option<String>,
    target: String,
}

/// Why a file is not a save that can be loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Damaged(String),
    Newer,
    OtherGame(String),
}

impl Unreadable {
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
    pub fn of(game: &Game, state: &State, time: i64) -> Self {
        let Strand {
            thread,
            speech,
            until,
            walkers,
            awaits_camera,
        } = &state.main;
        let said = |utterance: &Utterance| Said::of(game, &state.story, utterance);
        Self {
            format: FORMAT,
            game: game.id.clone(),
            time,
            sequence: 0,
            scene: Scene::of(game, &state.story, &state.stage),
            running: (!thread.is_done()).then(|| Running {
                frames: thread
                    .frames
                    .iter()
                    .map(|frame| Anchor::of(game, frame))
                    .collect(),
                is_choosing: thread.is_choosing,
                until: *until,
                walkers: walkers
                    .iter()
                    .map(|&walker| game.characters.name(walker).to_owned())
                    .collect(),
                awaits_camera: *awaits_camera,
                began: state
                    .checkpoint
                    .as_ref()
                    .map(|then| Scene::of(game, &then.0, &then.1)),
            }),
            approach: state.approach.map(|action| Approach {
                verb: game.verbs.name(action.verb).to_owned(),
                with: action.with.map(|item| game.items.name(item).to_owned()),
                target: action.target.id(game).to_owned(),
            }),
            speech: speech.as_ref().map(said),
            history: state.history.iter().map(said).collect(),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        // Nothing in a save can fail to serialise: every map has string keys.
        serde_json::to_vec(self).unwrap_or_default()
    }

    pub fn from_bytes(game: &Game, bytes: &[u8]) -> Result<Self, Unreadable> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let damaged = |error: serde_json::Error| Unreadable::Damaged(error.to_string());
        if serde_json::from_slice::<Version>(bytes)
            .map_err(damaged)?
            .format
            > FORMAT
        {
            return Err(Unreadable::Newer);
        }
        let save: Self = serde_json::from_slice(bytes).map_err(damaged)?;
        if !save.scene.is_sane() {
            return Err(Unreadable::Damaged("its clock is out of range".to_owned()));
        }
        if save.game == game.id {
            Ok(save)
        } else {
            Err(Unreadable::OtherGame(save.game))
        }
    }

    /// The state that this save stands for in `game` as it is now.
    pub fn restore(&self, game: &Game) -> State {
        let mut state = self.scene.restore(game);
        let lines = speech::Lines::of(game, self.history.iter().chain(&self.speech));
        let story = state.story.clone();
        let utterance = |said: &Said, words: Option<Words>| {
            said.restore(game, &story, words.or(lines.find(said))?)
        };
        state.history = self
            .history
            .iter()
            .filter_map(|said| utterance(said, None))
            .collect();

        if let Some(running) = &self.running {
            let began = running.began.as_ref().map(|scene| scene.restore(game));
            let Some(main) = running.restore(game) else {
                let restarted = began.unwrap_or_else(|| State::start(game, state.stage.seed).0);
                return State {
                    history: state.history,
                    ..restarted
                };
            };
            state.main = main;
            state.checkpoint = began.map(|began| Box::new((began.story, began.stage)));
        }
        // The line being said may have had a typo corrected.
        let current = state
            .main
            .thread
            .current(game)
            .and_then(Op::speech)
            .map(Words::Line);
        state.main.speech = self
            .speech
            .as_ref()
            .and_then(|said| utterance(said, current));
        state.approach = self
            .approach
            .as_ref()
            .and_then(|approach| approach.restore(game, &state));
        // Moves on if what the script was waiting for is gone.
        step(game, &mut state, Command::LineDone(0));
        state
    }
}

impl Running {
    fn restore(&self, game: &Game) -> Option<Strand> {
        let frames = self
            .frames
            .iter()
            .map(|anchor| anchor.find(game))
            .collect::<Option<_>>()?;
        Some(Strand {
            thread: Thread::resuming(frames, self.is_choosing),
            speech: None,
            until: self.until.min(scene::MAX_TICK),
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
    fn restore(&self, game: &Game, state: &State) -> Option<Action> {
        let target: Target = state.story.target_named(game, &self.target)?;
        let with = match &self.with {
            Some(item) => Some(game.items.find(item)?),
            None => None,
        };
        let action = Action {
            verb: game.verbs.find(&self.verb)?,
            with,
            target,
        };
        Some(action).filter(|&action| state.is_free() && state.story.allows(game, action))
    }
}
