//! Carries out a command, and runs the scripts that it starts.

use super::{CallStack, Command, Event, Facts, Pause, Snapshot, Target, Thread, Utterance, Words};
use crate::game::{CharacterId, Game, Id, RoomId};

/// How many spoken lines [`Snapshot::history`] keeps.
const HISTORY_LENGTH: usize = 200;

/// Carries out one step of the simulation, such as a command. It holds the state that the step
/// changes, and the events that it has caused so far.
pub(super) struct Stepper<'a> {
    pub game: &'a Game,
    pub state: &'a mut Snapshot,
    pub events: Vec<Event>,
}

/// Which kind of script a [`Thread`] runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// The handler that the player's action started.
    Main,
    /// A script that repeats in the background while its room is on screen.
    Ambient,
}

impl<'a> Stepper<'a> {
    pub fn new(game: &'a Game, state: &'a mut Snapshot) -> Self {
        Self {
            game,
            state,
            events: Vec::new(),
        }
    }

    /// Carries out `command`, and then runs the scripts as far as they can go.
    pub fn command(&mut self, command: Command) {
        let (game, state) = (self.game, &mut *self.state);
        let is_free = state.is_free();
        match command {
            Command::Tick => state.stage.advance(game, &state.story),
            Command::Walk(to) if is_free && state.story.closeup.is_none() => {
                state.approach = None;
                state
                    .stage
                    .walk(game, &state.story, state.story.player, to, None);
            }
            Command::Act(action) if is_free && state.story.allows(game, action) => {
                state.approach = Some(action);
                state.stage.approach(game, &state.story, action.target);
            }
            Command::Choose(position) => state.main.stack.choose(game, &mut state.story, position),
            Command::LineDone(serial) => {
                let ambient = state.ambient.iter_mut().map(|(_, thread)| thread);
                for thread in ambient.chain([&mut state.main]) {
                    thread.speech.take_if(|speech| speech.serial == serial);
                }
            }
            Command::TickScenery => return state.stage.tick += 1,
            Command::SnapCamera => return state.stage.snap_camera(game, &state.story),
            Command::FinishAmbient => return self.finish_ambient(),
            Command::Finish => self.finish(),
            Command::Skip => {
                while self.state.main.stack.is_in_cutscene() && !self.state.awaits_player() {
                    self.events
                        .retain(|event| !matches!(event, Event::Sound(_)));
                    self.finish();
                }
            }
            Command::Switch(to) if is_free && state.story.may_switch_to(to) => {
                state.approach = None;
                state.stage.actors[state.story.player.index()].stop();
                let room = state.story.room();
                state.story.play_as(to);
                self.follow_player(Some(room));
            }
            Command::Close if is_free => {
                state.story.closeup = None;
                state.restart_ambient(game);
            }
            Command::Walk(_) | Command::Act(_) | Command::Switch(_) | Command::Close => {}
        }
        self.advance_story();
        if command == Command::Tick && self.state.is_free() && self.state.approach.is_none() {
            self.advance_ambient();
        }
    }

    /// Starts the action that the player has walked over for, and runs the handler until it waits.
    pub fn advance_story(&mut self) {
        self.begin_if_arrived();
        self.advance_main();
    }

    /// Completes the walks, the pauses and the line that each ambient script is waiting for.
    fn finish_ambient(&mut self) {
        for (_, thread) in &mut self.state.ambient {
            (thread.speech, thread.until) = (None, 0);
            for walker in thread.walkers.drain(..) {
                self.state.stage.actors[walker.index()].arrive();
            }
        }
    }

    /// Completes the walks, the pauses and the line that the handler is waiting for.
    fn finish(&mut self) {
        let Snapshot {
            story,
            stage,
            main,
            approach,
            ..
        } = &mut *self.state;
        let approaching = approach.map(|_| story.player);
        for walker in main.walkers.iter().copied().chain(approaching) {
            stage.actors[walker.index()].arrive();
        }
        stage.tick = stage.tick.max(main.until);
        stage.snap_camera(self.game, story);
        main.speech = None;
        self.advance_story();
    }

    /// If the player has reached the target of an action, starts its handler or says a default
    /// reply.
    fn begin_if_arrived(&mut self) {
        let has_arrived = !self.state.player().is_walking();
        let Some(action) = self.state.approach.take_if(|_| has_arrived) else {
            return;
        };
        let Snapshot {
            story,
            stage,
            main,
            ambient,
            checkpoint,
            ..
        } = &mut *self.state;
        for (_, thread) in ambient {
            thread.speech = None;
            for walker in thread.walkers.drain(..) {
                stage.actors[walker.index()].stop();
            }
        }
        if let Target::Character(other) = action.target {
            let player = stage.actors[story.player.index()].at;
            stage.actors[other.index()].turn_to(player);
        }
        *checkpoint = Some(Box::new((story.clone(), stage.clone())));
        match action.handler(self.game, story.view()) {
            Some(script) => main.stack = CallStack::starting(Some(script)),
            None => {
                let player = story.player;
                self.state.main.speech =
                    Some(self.say(Words::Reply(action.reply()), player, Role::Main));
            }
        }
    }

    /// Returns a new [`Utterance`] of `words` by `speaker`. One that the main script says is also
    /// added to the history and the events.
    pub fn say(&mut self, words: Words, speaker: CharacterId, role: Role) -> Utterance {
        let Snapshot {
            story,
            stage,
            history,
            ..
        } = &mut *self.state;
        stage.lines_said += 1;
        // Lines in a row share one copy of the variables while those stay the same.
        let unchanged = history
            .back()
            .map(|last| &last.vars)
            .filter(|vars| ***vars == *story.vars);
        let vars = unchanged
            .cloned()
            .unwrap_or_else(|| story.vars.as_slice().into());
        let utterance = Utterance {
            serial: stage.lines_said,
            words,
            speaker,
            player: story.player,
            vars,
        };
        if role == Role::Main {
            history.drain(..history.len().saturating_sub(HISTORY_LENGTH - 1));
            history.push_back(utterance.clone());
            self.events.push(Event::Said(utterance.clone()));
        }
        utterance
    }

    /// Puts the camera back on the player, and restarts the ambient scripts. The player's room is
    /// entered afresh unless it is `room_on_screen`.
    fn follow_player(&mut self, room_on_screen: Option<RoomId>) {
        self.state.stage.focus = None;
        if room_on_screen != Some(self.state.story.room()) {
            self.state.stage.enter_room(self.game, &self.state.story);
            self.events.push(Event::Entered);
        }
        self.state.restart_ambient(self.game);
    }

    /// Runs the handler until it has to wait, and gives control back to the player if it ends.
    pub fn advance_main(&mut self) {
        if self.state.main.stack.is_done() {
            return;
        }
        let mut thread = std::mem::take(&mut self.state.main);
        self.advance(&mut thread, Role::Main);
        if thread.stack.is_done() {
            self.state.stage.return_to_player(&self.state.story);
            self.events
                .extend(self.state.story.ended.then_some(Event::Ended));
        }
        self.state.main = thread;
    }

    /// Runs each ambient script until it has to wait. One that has ended starts again.
    fn advance_ambient(&mut self) {
        let mut ambient = std::mem::take(&mut self.state.ambient);
        for (script, thread) in &mut ambient {
            if thread.stack.is_done() {
                thread.stack = CallStack::starting(Some(*script));
            }
            self.advance(thread, Role::Ambient);
        }
        self.state.ambient = ambient;
    }

    /// Runs `thread` until it has to wait.
    fn advance(&mut self, thread: &mut Thread, role: Role) {
        let game = self.game;
        loop {
            let Snapshot { story, stage, .. } = &mut *self.state;
            thread
                .walkers
                .retain(|walker| stage.actors[walker.index()].is_walking());
            thread.awaits_camera = thread.awaits_camera && stage.is_camera_moving(game, story);
            let is_busy =
                thread.speech.is_some() || !thread.walkers.is_empty() || thread.awaits_camera;
            if is_busy || stage.tick < thread.until {
                return;
            }
            if !self.run_to_wait(thread, role) {
                return;
            }
        }
    }

    /// Runs `thread` until it waits for a cue: a spoken line, a walk or the like. Returns false if
    /// it is done instead, or if a dialog waits for the player.
    fn run_to_wait(&mut self, thread: &mut Thread, role: Role) -> bool {
        let game = self.game;
        loop {
            let Snapshot { story, stage, .. } = &mut *self.state;
            let room = story.room();
            match thread.stack.run(game, story) {
                Pause::Done | Pause::Choosing => return false,
                Pause::Await => return true,
                Pause::Cue(cue, wait) => {
                    self.perform(cue, thread, role);
                    if wait {
                        return true;
                    }
                }
                Pause::Pick {
                    order,
                    statement: place,
                    starts,
                } => {
                    thread
                        .stack
                        .jump(starts[stage.pick(order, place, starts.len())]);
                }
                Pause::Moved(character, spot) => {
                    stage.place(game, story, character, spot);
                    if character == story.player {
                        stage.make_way(game, story);
                        self.follow_player(None);
                    }
                }
                Pause::Switched => self.follow_player(Some(room)),
                Pause::Viewed => self.state.restart_ambient(game),
                Pause::Clamped(var) => self.events.push(Event::Clamped(var)),
                Pause::Runaway(script) => self.events.push(Event::Runaway(script)),
            }
        }
    }
}
