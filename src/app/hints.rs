//! Gets hints from the solver, which runs on a thread of its own so that the game never waits.
//!
//! The solver searches the story for a way to win. A hint is the next command on that way, which
//! the interface then points at.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::Duration;

use super::App;
use crate::game::Game;
use crate::sim::{CallStack, Command, State, Story};
use crate::solve::{Adviser, Hint};
use crate::ui::Page;

/// How often to check whether the solver has answered.
const POLL_INTERVAL: Duration = Duration::from_millis(15);

/// A message to the solver's thread: where the player is, and where to send the hint.
struct HintQuery {
    /// The player's progress: the variables, and who has what and is where.
    story: Story,
    /// The running script, which matters if it is waiting in a dialog.
    stack: CallStack,
    reply: Sender<Hint>,
}

/// How far the player's request for a hint has got.
#[derive(Default)]
enum HintState {
    #[default]
    Idle,
    /// The solver is to be asked as soon as the game waits for the player.
    Requested,
    /// The solver has been asked, and its answer will come on this channel.
    Searching(Receiver<Hint>),
    /// The interface is pointing at what to do.
    Showing {
        command: Command,
        /// Whether `command` only leads towards the real next step, as an exit does. The next
        /// hint then follows by itself once the player has done it.
        is_on_the_way: bool,
    },
}

/// Takes a request for a hint to the solver, and holds the answer while it is shown.
#[derive(Default)]
pub(super) struct HintFinder {
    state: HintState,
    /// The channel to the solver's thread. The first query starts the thread, and dropping this
    /// ends it.
    solver: Option<Sender<HintQuery>>,
}

impl HintFinder {
    /// Notes that the player wants a hint. [`Self::poll`] does the work.
    pub fn request(&mut self) {
        self.state = HintState::Requested;
    }

    /// Updates the hint for a `command` that the simulation is about to run. An action ends the
    /// hint, unless it is the hinted step on the way to something, which asks for the next hint.
    pub fn handle_command(&mut self, command: Command) {
        match command {
            Command::Tick
            | Command::TickScenery
            | Command::FinishAmbient
            | Command::SnapCamera
            | Command::Walk(_)
            | Command::LineDone(_)
            | Command::Finish
            | Command::Skip => {}
            Command::Act(_) | Command::Choose(_) | Command::Switch(_) | Command::Close => {
                self.state = match self.state {
                    HintState::Showing {
                        command: hinted,
                        is_on_the_way: true,
                    } if hinted == command => HintState::Requested,
                    _ => HintState::Idle,
                };
            }
        }
    }

    /// Returns the command that the interface is to point at.
    pub fn hinted_command(&self) -> Option<Command> {
        match self.state {
            HintState::Showing { command, .. } => Some(command),
            HintState::Idle | HintState::Requested | HintState::Searching(_) => None,
        }
    }

    /// Sends a waiting request to the solver, or collects its answer. Returns the answer only if
    /// it has just come and has nothing to point at, such as a dead end.
    fn poll(&mut self, game: &Arc<Game>, state: &State) -> Option<Hint> {
        match &self.state {
            HintState::Requested if state.story.ended => self.state = HintState::Idle,
            HintState::Requested if state.awaits_player() => {
                let (reply, answer) = channel();
                let solver = (self.solver).get_or_insert_with(|| spawn_solver(Arc::clone(game)));
                _ = solver.send(HintQuery {
                    story: state.story.clone(),
                    stack: state.main.stack.clone(),
                    reply,
                });
                self.state = HintState::Searching(answer);
            }
            HintState::Searching(answer) => match answer.try_recv() {
                Err(TryRecvError::Empty) => {}
                Ok(Hint::Try {
                    command,
                    is_on_the_way,
                }) => {
                    self.state = HintState::Showing {
                        command,
                        is_on_the_way,
                    }
                }
                other => {
                    self.state = HintState::Idle;
                    return Some(other.unwrap_or(Hint::Unknown));
                }
            },
            HintState::Idle | HintState::Requested | HintState::Showing { .. } => {}
        }
        None
    }

    /// Returns how soon to poll again. `None` unless the solver is working.
    pub fn time_to_poll(&self) -> Option<Duration> {
        matches!(self.state, HintState::Searching(_)).then_some(POLL_INTERVAL)
    }
}

/// Starts a thread that answers queries about `game` until the returned sender is dropped.
fn spawn_solver(game: Arc<Game>) -> Sender<HintQuery> {
    let (sender, queries) = channel::<HintQuery>();
    std::thread::spawn(move || {
        let mut adviser = Adviser::new(&game);
        for query in queries {
            _ = query.reply.send(adviser.hint(query.story, query.stack));
        }
    });
    sender
}

impl App {
    /// Moves a requested hint along, and tells the player if the solver has found none.
    pub(super) fn poll_hint(&mut self) {
        let session = &self.session;
        if let Some(hint) = self.hints.poll(&session.project.game, &session.state)
            && self.ui.page().is_none()
        {
            self.ui.show(Some(Page::NoHint(hint == Hint::DeadEnd)));
        }
    }
}
