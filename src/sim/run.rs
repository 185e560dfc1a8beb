//! Carries a command out, and runs the scripts that it sets off.

use super::{Command, Event, Facts, Pause, State, Strand, Target, Thread, Utterance, Words};
use crate::game::{CharacterId, Game, Id};

/// How many lines the history keeps.
const HISTORY: usize = 200;

/// One call of [`super::step`].
pub(super) struct Run<'a> {
    pub game: &'a Game,
    pub state: &'a mut State,
    pub events: Vec<Event>,
}

impl Run<'_> {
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
            Command::Choose(position) => state.main.thread.choose(game, &mut state.story, position),
            Command::LineDone(serial) => {
                let ambient = state.ambient.iter_mut().map(|(_, strand)| strand);
                for strand in ambient.chain([&mut state.main]) {
                    strand.speech.take_if(|speech| speech.serial == serial);
                }
            }
            Command::Finish => self.finish(),
            Command::Skip => {
                while self.state.main.thread.is_in_cutscene() && !self.state.awaits_player() {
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
                self.follow_player(room != self.state.story.room());
            }
            Command::Close if is_free => {
                state.story.closeup = None;
                state.restart_ambient(game);
            }
            Command::Walk(_) | Command::Act(_) | Command::Switch(_) | Command::Close => {}
        }
        self.begin_if_arrived();
        self.advance_main();
        if command == Command::Tick && self.state.is_free() && self.state.approach.is_none() {
            self.advance_ambient();
        }
    }

    fn finish(&mut self) {
        let State {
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
        self.begin_if_arrived();
        self.advance_main();
    }

    fn begin_if_arrived(&mut self) {
        let has_arrived = !self.state.player().is_walking();
        let Some(action) = self.state.approach.take_if(|_| has_arrived) else {
            return;
        };
        let State {
            story,
            stage,
            main,
            ambient,
            checkpoint,
            ..
        } = &mut *self.state;
        for (_, strand) in ambient {
            strand.speech = None;
            strand
                .walkers
                .drain(..)
                .for_each(|walker| stage.actors[walker.index()].stop());
        }
        if let Target::Character(other) = action.target {
            let player = stage.actors[story.player.index()].at;
            stage.actors[other.index()].turn_to(player);
        }
        *checkpoint = Some(Box::new((story.clone(), stage.clone())));
        match action.handler(self.game, story.view()) {
            Some(script) => main.thread = Thread::starting(Some(script)),
            None => {
                let player = story.player;
                self.state.main.speech = Some(self.say(Words::Reply(action.reply()), player, true));
            }
        }
    }

    pub fn say(&mut self, words: Words, speaker: CharacterId, is_story: bool) -> Utterance {
        let State {
            story,
            stage,
            history,
            ..
        } = &mut *self.state;
        stage.lines_said += 1;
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
        if is_story {
            history.drain(..history.len().saturating_sub(HISTORY - 1));
            history.push_back(utterance.clone());
            self.events.push(Event::Said(utterance.clone()));
        }
        utterance
    }

    /// Turns the screen to where the player now is.
    fn follow_player(&mut self, is_another_room: bool) {
        self.state.stage.focus = None;
        if is_another_room {
            self.state.stage.enter_room(self.game, &self.state.story);
            self.events.push(Event::Entered);
        }
        self.state.restart_ambient(self.game);
    }

    pub fn advance_main(&mut self) {
        if self.state.main.thread.is_done() {
            return;
        }
        let mut strand = std::mem::take(&mut self.state.main);
        self.advance(&mut strand, true);
        if strand.thread.is_done() {
            self.state.stage.hand_back(self.state.story.ended);
            self.events
                .extend(self.state.story.ended.then_some(Event::Ended));
        }
        self.state.main = strand;
    }

    fn advance_ambient(&mut self) {
        let mut ambient = std::mem::take(&mut self.state.ambient);
        for (script, strand) in &mut ambient {
            if strand.thread.is_done() {
                strand.thread = Thread::starting(Some(*script));
            }
            self.advance(strand, false);
        }
        self.state.ambient = ambient;
    }

    /// Runs `strand` until it has to wait.
    fn advance(&mut self, strand: &mut Strand, is_main: bool) {
        let game = self.game;
        loop {
            let State { story, stage, .. } = &mut *self.state;
            strand
                .walkers
                .retain(|walker| stage.actors[walker.index()].is_walking());
            strand.awaits_camera = strand.awaits_camera && stage.is_camera_moving(game, story);
            let is_busy =
                strand.speech.is_some() || !strand.walkers.is_empty() || strand.awaits_camera;
            if is_busy || stage.tick < strand.until {
                return;
            }
            if !self.run_to_wait(strand, is_main) {
                return;
            }
        }
    }

    /// Runs `strand` to where it asks to wait. False if it is done, or up to the player.
    fn run_to_wait(&mut self, strand: &mut Strand, is_main: bool) -> bool {
        let game = self.game;
        loop {
            let State { story, stage, .. } = &mut *self.state;
            let room = story.room();
            match strand.thread.run(game, story) {
                Pause::Done | Pause::Choosing => return false,
                Pause::Await => return true,
                Pause::Cue(cue, wait) => {
                    self.cue(cue, strand, is_main);
                    if wait {
                        return true;
                    }
                }
                Pause::Pick {
                    order,
                    place,
                    starts,
                } => {
                    strand
                        .thread
                        .jump(starts[stage.pick(order, place, starts.len())]);
                }
                Pause::Moved(character, spot) => {
                    stage.place(game, story, character, spot);
                    if character == story.player {
                        stage.make_way(game, story);
                        self.follow_player(true);
                    }
                }
                Pause::Switched => self.follow_player(room != self.state.story.room()),
                Pause::Viewed => self.state.restart_ambient(game),
                Pause::Clamped(var) => self.events.push(Event::Clamped(var)),
                Pause::Runaway(script) => self.events.push(Event::Runaway(script)),
            }
        }
    }
}
