//! Drives the simulation: starts play, runs commands, and handles the events that they cause.

use super::{App, Session};
use crate::diagnostic::{Diagnostic, Result};
use crate::game::Id;
use crate::project;
use crate::sim::{self, Command, Event, State, Story};
use crate::ui::Page;

impl App {
    /// Replaces the game in progress with `state`, and closes the menus. Whatever belonged to the
    /// old state ends with it: speech, sound effects, a hint, and unsaved play.
    pub(super) fn replace_state(&mut self, state: State) {
        self.ui.show(state.story.ended.then_some(Page::End));
        self.ui.forget_play();
        self.session.audio.stop_effects_and_voices();
        self.session.state = state;
        self.hints = Default::default();
        self.unsaved_time = None;
        self.base_save = None;
        self.state_before_reload = None;
    }

    /// Autosaves, and shows the title screen over the game's first room.
    pub(super) fn return_to_title(&mut self) {
        self.autosave();
        let (game, seed) = (&self.session.project.game, self.session.state.stage.seed);
        self.replace_state(State::at_rest(game, Story::new(game), seed));
        self.ui.show(Some(Page::Title));
    }

    /// Starts the story from its beginning.
    pub(super) fn start_new_game(&mut self) {
        let (state, events) =
            State::start(&self.session.project.game, self.session.state.stage.seed);
        self.replace_state(state);
        self.handle_events(events);
    }

    /// Starts a new game with the player in the room `name`. Fails if there is no such room, or it
    /// is a close-up (a view that opens over a room, in which nobody can stand).
    pub(super) fn start_in_room(&mut self, name: &str) -> Result<()> {
        let game = &self.session.project.game;
        let rooms = || {
            game.rooms
                .iter()
                .filter(|(_, room)| !room.is_closeup)
                .map(|(id, _)| id)
        };
        let room = rooms()
            .find(|&room| game.rooms.name(room) == name)
            .ok_or_else(|| {
                let known: Vec<&str> = rooms().map(|room| game.rooms.name(room)).collect();
                Diagnostic::error("unknown-name", format!("there is no room `{name}`")).suggest(
                    name,
                    known.iter().copied(),
                    format!("the rooms are {}", known.join(", ")),
                )
            })?;
        let mut story = Story::new(game);
        story.locations[story.player.index()] = Some(room);
        let (state, events) = State::start_from(game, story, self.options.seed);
        self.replace_state(state);
        self.handle_events(events);
        Ok(())
    }

    /// Gives the simulation one command, and handles what comes of it.
    pub(super) fn run_command(&mut self, command: Command) {
        self.hints.handle_command(command);
        let events = sim::step(&self.session.project.game, &mut self.session.state, command);
        // These two come by themselves as time passes. Any other means that the player played on.
        if !matches!(command, Command::Tick | Command::LineDone(_)) {
            self.unsaved_time.get_or_insert_default();
            self.state_before_reload = None;
        }
        self.handle_events(events);
    }

    /// Does what the simulation's `events` call for, such as playing a sound or autosaving.
    fn handle_events(&mut self, events: Vec<Event>) {
        for event in events {
            let Session {
                project,
                language,
                audio,
                ..
            } = &mut self.session;
            match event {
                Event::Said(said) => {
                    log::debug!(
                        "{}: {}",
                        project.game.characters.name(said.speaker),
                        project.said(*language, &said).text
                    );
                    self.state_before_reload = None;
                }
                Event::Sound(name) => {
                    // A language may have its own version of the sound.
                    let file = project.variant(&name, *language);
                    if let Err(problems) = audio.play_effect(project, file) {
                        self.report(None, problems);
                    }
                }
                Event::Entered => self.autosave_soon(),
                Event::Ended => self.ui.show(Some(Page::End)),
                Event::Clamped(var) => {
                    log::debug!("`{}` is kept within its range", project.game.vars.name(var))
                }
                // The script was stopped because it seemed never to end.
                Event::Runaway(script) => {
                    let problem = project::endless_script_error(&project.game, script);
                    self.report(None, problem.into());
                }
            }
        }
    }
}
