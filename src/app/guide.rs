//! Asks the solver for hints, on a thread of its own so that the game never waits.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::Duration;

use crate::game::Game;
use crate::sim::{Command, State, Story, Thread};
use crate::solve::{Adviser, Hint};

/// How often an answer is looked for.
const POLL: Duration = Duration::from_millis(15);

type Question = (Story, Thread, Sender<Hint>);

#[derive(Default)]
enum Stage {
    #[default]
    Idle,
    /// A hint is wanted as soon as the game waits for the player.
    Wanted,
    Asked(Receiver<Hint>),
    /// With whether another is to follow by itself once the player has done this.
    Pointing(Command, bool),
}

#[derive(Default)]
pub(super) struct Guide {
    stage: Stage,
    /// Started by the first question. It ends when this is dropped.
    adviser: Option<Sender<Question>>,
}

impl Guide {
    pub fn ask(&mut self) {
        self.stage = Stage::Wanted;
    }

    /// Stops pointing, as the player has done `command`, unless that was on the way.
    pub fn follow(&mut self, command: Command) {
        match (command, &self.stage) {
            (
                Command::Tick
                | Command::Walk(_)
                | Command::LineDone(_)
                | Command::Finish
                | Command::Skip,
                _,
            ) => {}
            (_, &Stage::Pointing(pointed, true)) if pointed == command => {
                self.stage = Stage::Wanted
            }
            _ => self.stage = Stage::Idle,
        }
    }

    pub fn pointer(&self) -> Option<Command> {
        match self.stage {
            Stage::Pointing(command, _) => Some(command),
            _ => None,
        }
    }

    /// Gives an answer that has just come and is nothing to point at.
    pub fn advance(&mut self, game: &Arc<Game>, state: &State) -> Option<Hint> {
        match &self.stage {
            Stage::Wanted if state.story.ended => self.stage = Stage::Idle,
            Stage::Wanted if state.awaits_player() => {
                let (reply, answer) = channel();
                let adviser = self.adviser.get_or_insert_with(|| start(Arc::clone(game)));
                _ = adviser.send((state.story.clone(), state.main.thread.clone(), reply));
                self.stage = Stage::Asked(answer);
            }
            Stage::Asked(answer) => match answer.try_recv() {
                Err(TryRecvError::Empty) => {}
                Ok(Hint::Try {
                    command,
                    is_on_the_way,
                }) => self.stage = Stage::Pointing(command, is_on_the_way),
                other => {
                    self.stage = Stage::Idle;
                    return Some(other.unwrap_or(Hint::Unknown));
                }
            },
            _ => {}
        }
        None
    }

    pub fn next_change(&self) -> Option<Duration> {
        matches!(self.stage, Stage::Asked(_)).then_some(POLL)
    }
}

fn start(game: Arc<Game>) -> Sender<Question> {
    let (questions, asked) = channel::<Question>();
    std::thread::spawn(move || {
        let mut adviser = Adviser::new(&game);
        for (story, thread, reply) in asked {
            _ = reply.send(adviser.hint(story, thread));
        }
    });
    questions
}
