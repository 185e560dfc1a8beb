//! One frame of a running game: it lets time pass, handles the host's events and the interface's
//! requests, updates the sound, and draws.
//!
//! The *host* is the platform code that calls `App::frame`, such as the SDL loop. A *request* is
//! what the interface makes of the player's input, such as "save" or "walk there".

use std::time::Duration;

use super::reload::ReloadTrigger;
use super::{App, FrameOutput, HostEvent};
use crate::game::TICKS_PER_SECOND;
use crate::sim::{self, Command};
use crate::ui::{Input, Page, Request, View, Window};

/// The length of one step of the simulation.
const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// The most ticks that one frame catches up on. After a longer stall the game loses the rest of
/// the time, so that it does not jump ahead.
const MAX_TICKS_PER_FRAME: u32 = 15;
/// How often to check on the languages that are being read in the background.
const LOADING_POLL_INTERVAL: Duration = Duration::from_millis(100);

impl App {
    /// Runs one frame: lets `elapsed` pass, then handles `events`, then draws. It never waits for
    /// input or for time to pass.
    pub fn frame(
        &mut self,
        elapsed: Duration,
        events: &[HostEvent],
        window: Window,
    ) -> FrameOutput {
        self.window = window;
        self.save_settings();

        self.advance_time(elapsed);
        if self.time_to_autosave() == Some(Duration::ZERO) {
            self.autosave();
        }
        for (position, event) in events.iter().enumerate() {
            self.handle_host_event(event.clone());
            // Drawing updates what can be pressed. The next event may be a press on something
            // that this one has brought up.
            if position + 1 < events.len() && !matches!(event, HostEvent::Input(Input::Pointer(_)))
            {
                self.draw();
            }
        }
        if self.output.must_quit {
            self.save_settings();
        }
        self.poll_hint();
        self.update_audio();

        // This is asked before drawing, which shows the problems of the files read so far. So a
        // file that finishes during the drawing still gets one more frame.
        let is_loading = self.session.project.catalog.is_loading();
        self.draw();

        if self.is_suspended {
            self.output.must_redraw = false;
        } else {
            let loading_poll = is_loading.then_some(LOADING_POLL_INTERVAL);
            self.output.wake_in = self.time_to_work().into_iter().chain(loading_poll).min();
        }
        self.output.caret = self.ui.caret();
        std::mem::take(&mut self.output)
    }

    /// Returns how long it is until something is due without any input. `None` if nothing is.
    fn time_to_work(&self) -> Option<Duration> {
        let next_tick = TICK.saturating_sub(self.tick_remainder);
        [
            self.ui.next_change(&self.session.view()),
            self.needs_ticks().then_some(next_tick),
            self.has_unsaved_settings.then_some(Duration::ZERO),
            self.time_to_autosave(),
            self.hints.time_to_poll(),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    /// Returns whether a tick would change anything. If not, the host can sleep.
    fn needs_ticks(&self) -> bool {
        let is_running = matches!(self.ui.page(), None | Some(Page::Title))
            && !self.ui.is_paused_by_translator();
        is_running
            && (self.ui.is_animated()
                || (self.ui.page().is_none()
                    && !self.session.state.is_still(&self.session.project.game)))
    }

    /// Lets `elapsed` pass for the interface, and runs the simulation's ticks that fit in it.
    fn advance_time(&mut self, elapsed: Duration) {
        if let Some(unsaved_time) = &mut self.unsaved_time {
            *unsaved_time += elapsed;
        }
        if !elapsed.is_zero() {
            self.session.audio.expire_pending_effects();
        }
        self.tick_remainder = if self.needs_ticks() {
            (self.tick_remainder + elapsed).min(TICK * MAX_TICKS_PER_FRAME)
        } else {
            Duration::ZERO
        };
        for request in self.ui.advance(&self.session.view(), elapsed) {
            self.handle_request(request);
        }
        while let Some(left) = self.tick_remainder.checked_sub(TICK) {
            self.tick_remainder = left;
            match self.ui.page() {
                None => self.run_command(Command::Tick),
                // Behind the title screen animations play, but no script runs.
                Some(_) => {
                    let game = &self.session.project.game;
                    sim::step(game, &mut self.session.state, Command::TickScenery);
                }
            }
        }
    }

    /// Responds to one event of the host: input, changed files, or a change in the window's state.
    fn handle_host_event(&mut self, event: HostEvent) {
        match event {
            HostEvent::Input(input) => {
                for request in self.ui.input(&self.session.view(), input) {
                    self.handle_request(request);
                }
            }
            HostEvent::FilesChanged => self.reload(ReloadTrigger::Watcher),
            HostEvent::Exposed => self.output.must_redraw = true,
            HostEvent::Unfocused => self.autosave(),
            HostEvent::Languages(languages) => self.apply_system_languages(&languages),
            HostEvent::Suspended => {
                self.is_suspended = true;
                self.save_settings();
                self.autosave();
                self.session.audio.suspend();
                if self.ui.page().is_none() {
                    self.ui.show(Some(Page::Pause));
                }
            }
            HostEvent::Resumed => {
                self.is_suspended = false;
                self.session.audio.resume();
                self.output.must_redraw = true;
            }
            HostEvent::Quit => self.handle_request(Request::Quit),
        }
    }

    /// Does what the interface has asked for.
    pub(super) fn handle_request(&mut self, request: Request) {
        match request {
            Request::Play(command) => self.run_command(command),
            Request::Language(language) => self.choose_language(language),
            Request::Settings(settings) => {
                self.session.settings = *settings;
                self.load_text_in_use();
                self.has_unsaved_settings = true;
            }
            Request::NewGame => self.start_new_game(),
            Request::Continue => self.load_latest(),
            Request::Load(slot) => self.load_slot(slot),
            Request::Save(slot) => self.save_to_slot(slot),
            Request::ToTitle => self.return_to_title(),
            Request::Quit => {
                self.autosave();
                self.output.must_quit = true;
            }
            Request::Reload => self.reload(ReloadTrigger::User),
            Request::Hint => self.hints.request(),
            Request::GoTo(subject) => self.go_to_text(subject),
            Request::StoreTranslation(correction) => self.store_translation(&correction),
            Request::Copy(text) => self.output.clipboard = Some(text),
        }
    }

    /// Brings the music, the ambience and the voices in line with the state.
    fn update_audio(&mut self) {
        let session = &mut self.session;
        let problems = session.audio.update(
            &session.project,
            &session.state,
            session.language,
            &session.settings,
            &self.ui,
        );
        self.report(None, problems);
    }

    /// Rebuilds the draw list, which is what the host is to put on screen. If that finds problems,
    /// it draws again to show them.
    fn draw(&mut self) {
        self.read_slots_if_shown();
        let view = View {
            draft: self.ui.draft(),
            solver_hint: self.hints.hinted_command(),
            ..self.session.view()
        };
        let draws = self.ui.draw(&view, self.window);
        let rejected = view.rejected.take();
        let mut problems = self.ui.take_problems();
        problems.0.extend(self.explain_rejected(rejected));
        problems.0.extend(self.take_new_text_problems());
        if !problems.0.is_empty() {
            self.report(None, problems);
            return self.draw();
        }
        self.output.must_redraw |= draws != self.draws;
        self.draws = draws;
    }
}
