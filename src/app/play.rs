//! Starts play, gives the simulation its commands, and acts on what it reports.

use super::{App, Session, saves};
use crate::diagnostic::{Diagnostic, Result};
use crate::game::Id;
use crate::project::{self};
use crate::sim::{self, Command, Event, State, Story};
use crate::solve::Hint;
use crate::ui::Page;

impl App {
    /// Puts another moment of play on screen.
    pub(super) fn begin(&mut self, state: State, page: Option<Page>) {
        self.ui
            .show(page.or(state.story.ended.then_some(Page::End)));
        self.ui.forget_play();
        self.session.sound.hush();
        self.guide = Default::default();
        (self.session.state, self.unsaved, self.before_reload) = (state, None, None);
    }

    pub(super) fn new_game(&mut self) {
        let (state, events) =
            State::start(&self.session.project.game, self.session.state.stage.seed);
        self.begin(state, None);
        self.hear(events);
    }

    pub(super) fn start_in(&mut self, name: &str) -> Result<()> {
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
        self.begin(state, None);
        self.hear(events);
        Ok(())
    }

    pub(super) fn play(&mut self, command: Command) {
        self.guide.follow(command);
        let events = sim::step(&self.session.project.game, &mut self.session.state, command);
        if !matches!(command, Command::Tick | Command::LineDone(_)) {
            self.progress();
        }
        self.hear(events);
    }

    pub(super) fn follow_guide(&mut self) {
        let answer = self
            .guide
            .advance(&self.session.project.game, &self.session.state);
        if let Some(hint) = answer.filter(|_| self.ui.page().is_none()) {
            self.ui.show(Some(Page::NoHint(hint == Hint::DeadEnd)));
        }
    }

    pub(super) fn progress(&mut self) {
        self.unsaved.get_or_insert_default();
        self.before_reload = None;
    }

    pub(super) fn hear(&mut self, events: Vec<Event>) {
        for event in events {
            let Session {
                project,
                language,
                sound,
                ..
            } = &mut self.session;
            match event {
                Event::Said(said) => {
                    log::debug!(
                        "{}: {}",
                        project.game.characters.name(said.speaker),
                        project.said(*language, &said).text
                    );
                    self.before_reload = None;
                }
                Event::Sound(file) => {
                    let played = sound.effect(project, project.variant(&file, *language));
                    self.complain(None, played.err().unwrap_or_default());
                }
                Event::Entered => self.unsaved = Some(saves::AUTOSAVE_EVERY),
                Event::Ended => self.ui.show(Some(Page::End)),
                Event::Clamped(var) => {
                    log::debug!("`{}` is kept within its range", project.game.vars.name(var))
                }
                Event::Runaway(script) => {
                    let problem = project::runaway(&project.game, script);
                    self.complain(None, problem.into());
                }
            }
        }
    }
}
