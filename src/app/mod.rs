//! One running game. A host feeds [`App::frame`] the time and its events, and shows what it gives.

mod guide;
mod language;
mod mixer;
mod play;
mod reload;
mod saves;
mod sound;
mod storage;
mod translate;
mod watch;

use std::collections::HashSet;

use std::time::Duration;

use self::guide::Guide;
use self::sound::Sound;
use crate::assets::Assets;
use crate::diagnostic::{Diagnostic, Problems, Result};
use crate::game::TICKS_PER_SECOND;
use crate::geometry::Rect;
use crate::locale::{self, LanguageIndex, Pseudo, Rejected};
use crate::project::{Project, TextReader};
use crate::save::Save;
use crate::sim::{Command, State, Story};
use crate::ui::{Draw, Input, Page, Request, Settings, SlotState, Ui, View, Window};

pub use language::starting_language;
pub use mixer::{CHANNELS, Mixer, SAMPLE_RATE, decode_sound};
pub use storage::{Memory, OneFolder, Storage, UserFolders, load_settings};
pub use translate::Scribe;
pub use watch::Watcher;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// After a stall the game slows down for a moment, and does not jump.
const MOST_TICKS_A_FRAME: u32 = 15;
/// How often the game looks whether the languages that are not in use have been read.
const LOADING_POLL: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Options {
    /// Overrides the player's choice and the system's, for this run.
    pub language: Option<String>,
    /// The system's languages, best first.
    pub system_languages: Vec<String>,
    pub skips_title: bool,
    /// Starts in this room, and leaves the autosave alone.
    pub room: Option<String>,
    pub seed: u64,
    pub text_reader: Option<TextReader>,

    /// Turns translator mode on. It has saves of its own, and offers the pseudo-languages.
    pub scribe: Option<Scribe>,
    /// Whether this is a phone or a tablet: it has no window, is touched, and has a language setting for each app.
    pub is_handheld: bool,
    /// What was wrong with files that were added to the game, to be shown.
    pub left_out: Problems,
}

/// What a host tells the game.
#[derive(Clone, Debug, PartialEq)]
pub enum HostEvent {
    Input(Input),
    FilesChanged,
    /// What was drawn has been lost.
    Exposed,
    /// The player has turned to something else, such as a list of apps to close.
    Unfocused,
    /// The game has gone to the background, where it may be ended with no warning.
    Suspended,
    Resumed,
    /// The system's languages have changed, to these.
    Languages(Vec<String>),
    Quit,
}

/// What a host is to do after a frame.
#[derive(Debug, Default)]
pub struct Frame {
    /// Whether [`App::draws`] has changed.
    pub must_redraw: bool,
    /// When to call again if nothing happens. `None` is never.
    pub wake_in: Option<Duration>,
    pub clipboard: Option<String>,
    /// Where the caret is, while the game takes typed text.
    pub caret: Option<Rect>,
    pub must_quit: bool,
}

/// All that the interface reads.
struct Session {
    project: Project,
    state: State,
    language: LanguageIndex,
    settings: Settings,
    slots: Vec<SlotState>,
    has_window: bool,
    sound: Sound,
}

impl Session {
    fn view(&self) -> View<'_> {
        View {
            slots: &self.slots,
            voices: &self.sound.voiced,
            has_sound: self.sound.has_files,
            is_voice_playing: self.sound.is_voice_playing(),
            is_editable: self.project.assets.is_editable() && self.project.assets.pack().is_none(),
            has_window: self.has_window,
            ..View::plain(&self.project, &self.state, self.language, &self.settings)
        }
    }
}

pub struct App {
    session: Session,
    ui: Ui,
    guide: Guide,
    /// Of the latest frame.
    window: Window,
    options: Options,
    storage: Box<dyn Storage>,

    draws: Vec<Draw>,
    frame: Frame,
    /// Time that has passed and is less than a tick.
    spare_time: Duration,
    has_new_settings: bool,
    /// In the background nothing may be drawn.
    is_suspended: bool,
    /// Play since the autosave, if anything has happened in it.
    unsaved: Option<Duration>,
    /// The state before the latest reloads, until play goes on. A reload starts from this, so a
    /// script that was half written for a moment costs nothing.
    before_reload: Option<Save>,
    /// The hash of a `locale.yaml` that looked cut off.
    suspect: Option<u64>,
    reported: HashSet<(LanguageIndex, Option<locale::LineKey>)>,
    /// The catalog's problems that have been shown. `None` until the first frame has been drawn.
    text_problems: Option<Problems>,
}

impl App {
    pub fn new(assets: Assets, options: Options, storage: Box<dyn Storage>) -> Result<Self> {
        Self::playing(
            Project::open_with(assets, options.text_reader.as_ref())?,
            options,
            storage,
        )
    }

    /// `project` has just been opened, with the text reader of `options`.
    pub fn playing(
        mut project: Project,
        options: Options,
        storage: Box<dyn Storage>,
    ) -> Result<Self> {
        if options.scribe.is_some()
            || options
                .language
                .as_deref()
                .and_then(Pseudo::named)
                .is_some()
        {
            project.add_pseudo();
        }
        let settings = load_settings(&*storage, &project.game.id);
        let language = starting_language(project.languages(), &options, &settings)?;
        log::info!(
            "playing {} in {}",
            project.game.id,
            project.languages()[language].id
        );
        let state = State::at_rest(&project.game, Story::new(&project.game), options.seed);
        let mut app = Self {
            ui: Ui::new(&project),
            guide: Guide::default(),
            window: Window {
                size: project.game.size,
                density: 1.0,
            },
            session: Session {
                sound: Sound::new(&project),
                project,
                state,
                language,
                settings,
                slots: Vec::new(),
                has_window: !options.is_handheld,
            },
            options,
            storage,

            draws: Vec::new(),
            frame: Frame::default(),
            spare_time: Duration::ZERO,
            has_new_settings: false,
            is_suspended: false,
            unsaved: None,
            before_reload: None,
            suspect: None,
            reported: HashSet::new(),
            text_problems: None,
        };
        if app.options.scribe.is_some() {
            app.ui.open_desk();
        }
        let left_out = [
            app.options.left_out.0.clone(),
            app.session.project.left_out.0.clone(),
        ]
        .concat();
        app.complain(None, Problems(left_out));
        if app.options.is_handheld {
            app.ui.expect_touch();
            app.follow_system(&app.options.system_languages.clone());
        }
        app.keep_text();
        match app.options.room.clone() {
            Some(room) => app.start_in(&room)?,
            None if app.options.skips_title => app.new_game(),
            None => app.ui.show(Some(Page::Title)),
        }
        Ok(app)
    }

    pub fn project(&self) -> &Project {
        &self.session.project
    }

    pub fn state(&self) -> &State {
        &self.session.state
    }

    pub fn language(&self) -> LanguageIndex {
        self.session.language
    }

    pub fn settings(&self) -> &Settings {
        &self.session.settings
    }

    pub fn ui(&self) -> &Ui {
        &self.ui
    }

    /// What the solver's hint points at.
    pub fn pointer(&self) -> Option<Command> {
        self.guide.pointer()
    }

    pub fn is_finding_hint(&self) -> bool {
        self.guide.next_change().is_some()
    }

    pub fn draws(&self) -> &[Draw] {
        &self.draws
    }

    /// For the window's title bar.
    pub fn title(&self) -> String {
        self.session
            .view()
            .line(self.session.project.game.title)
            .string
    }

    pub fn is_handheld(&self) -> bool {
        self.options.is_handheld
    }

    pub fn has_sound(&self) -> bool {
        self.session.sound.has_files || !self.session.sound.voiced.is_empty()
    }

    /// Turns sound on, for a host that plays what the mixer gives.
    pub fn connect_sound(&mut self) -> Mixer {
        self.session.sound.connect()
    }

    /// Lets `elapsed` pass, then takes `events`, then draws. It never blocks.
    pub fn frame(&mut self, elapsed: Duration, events: &[HostEvent], window: Window) -> Frame {
        self.window = window;
        self.store_settings();

        self.pass(elapsed);
        if self.time_to_autosave() == Some(Duration::ZERO) {
            self.autosave();
        }
        for (position, event) in events.iter().enumerate() {
            self.take(event.clone());
            // A press is meant for what the one before it brought up.
            if position + 1 < events.len() && !matches!(event, HostEvent::Input(Input::Pointer(_)))
            {
                self.draw(window);
            }
        }
        if self.frame.must_quit {
            self.store_settings();
        }
        self.follow_guide();
        let Session {
            project,
            state,
            language,
            settings,
            sound,
            ..
        } = &mut self.session;
        let problems = sound.follow(
            project,
            state,
            *language,
            settings,
            self.ui.is_paused(),
            self.ui.has_page(Page::Title),
        );
        self.complain(None, problems);

        // Asked before drawing, which shows the problems of the files that have been read by then.
        let loading = self
            .session
            .project
            .catalog
            .is_loading()
            .then_some(LOADING_POLL);
        self.draw(window);

        let ticking = self
            .is_moving()
            .then(|| TICK.saturating_sub(self.spare_time));
        let chores = self
            .has_new_settings
            .then_some(Duration::ZERO)
            .or(self.time_to_autosave());
        self.frame.wake_in = [
            self.ui.next_change(&self.session.view()),
            ticking,
            chores,
            loading,
            self.guide.next_change(),
        ]
        .into_iter()
        .flatten()
        .min();
        if self.is_suspended {
            (self.frame.must_redraw, self.frame.wake_in) = (false, None);
        }
        self.frame.caret = self.ui.caret();
        std::mem::take(&mut self.frame)
    }

    fn is_moving(&self) -> bool {
        let is_running = matches!(self.ui.page(), None | Some(Page::Title)) && !self.ui.is_held();
        is_running
            && (self.ui.is_animated()
                || (self.ui.page().is_none()
                    && !self.session.state.is_still(&self.session.project.game)))
    }

    fn pass(&mut self, elapsed: Duration) {
        self.unsaved = self.unsaved.map(|unsaved| unsaved + elapsed);
        self.spare_time = if self.is_moving() {
            (self.spare_time + elapsed).min(TICK * MOST_TICKS_A_FRAME)
        } else {
            Duration::ZERO
        };
        let requests = self.ui.advance(&self.session.view(), elapsed);
        requests.into_iter().for_each(|request| self.grant(request));
        while let Some(left) = self.spare_time.checked_sub(TICK) {
            self.spare_time = left;
            match self.ui.page() {
                None => self.play(Command::Tick),
                // Behind the title screen things move, and no script runs.
                Some(_) => {
                    _ = crate::sim::step(
                        &self.session.project.game,
                        &mut self.session.state,
                        Command::TickScenery,
                    )
                }
            }
        }
    }

    fn take(&mut self, event: HostEvent) {
        match event {
            HostEvent::Input(input) => {
                let requests = self.ui.input(&self.session.view(), input);
                requests.into_iter().for_each(|request| self.grant(request));
            }
            HostEvent::FilesChanged => self.reload(false),
            HostEvent::Exposed => self.frame.must_redraw = true,
            HostEvent::Unfocused => self.autosave(),
            HostEvent::Languages(languages) => self.follow_system(&languages),
            HostEvent::Suspended => {
                self.is_suspended = true;
                self.store_settings();
                self.autosave();
                self.session.sound.set_suspended(true);
                if self.ui.page().is_none() {
                    self.ui.show(Some(Page::Pause));
                }
            }
            HostEvent::Resumed => {
                self.is_suspended = false;
                self.session.sound.set_suspended(false);
                self.frame.must_redraw = true;
            }
            HostEvent::Quit => self.grant(Request::Quit),
        }
    }

    fn grant(&mut self, request: Request) {
        match request {
            Request::Play(command) => self.play(command),
            Request::Language(language) => self.choose_language(language),
            Request::Settings(settings) => {
                self.session.settings = *settings;
                self.keep_text();
                self.has_new_settings = true;
            }
            Request::NewGame => self.new_game(),
            Request::Continue => self.load(None),
            Request::Load(slot) => self.load(Some(slot)),
            Request::Save(slot) => self.save_by_hand(slot),
            Request::ToTitle => {
                self.autosave();
                let game = &self.session.project.game;
                self.begin(
                    State::at_rest(game, Story::new(game), self.session.state.stage.seed),
                    Some(Page::Title),
                );
            }
            Request::Quit => {
                self.autosave();
                self.frame.must_quit = true;
            }
            Request::Reload => self.reload(true),
            Request::Hint => self.guide.ask(),
            Request::GoTo(subject) => self.go_to(subject),
            Request::Store(correction) => self.store(&correction),
            Request::Copy(text) => self.frame.clipboard = Some(text),
        }
    }

    /// Shows `problems`, if there are any, and logs them.
    fn complain(&mut self, heading: Option<locale::EngineText>, problems: Problems) {
        if !problems.0.is_empty() {
            problems
                .0
                .iter()
                .take(50)
                .for_each(|problem| log::warn!("{problem}"));
            self.ui.notices.report(heading, problems);
        }
    }

    fn draw(&mut self, window: Window) {
        self.read_slots_if_shown();
        let view = View {
            draft: self.ui.draft(),
            pointer: self.guide.pointer(),
            ..self.session.view()
        };
        let draws = self.ui.draw(&view, window);
        let rejected = view.rejected.take();
        let mut problems = self.ui.take_problems();
        problems.0.extend(self.explain(rejected));
        problems.0.extend(self.new_text_problems());
        if !problems.0.is_empty() {
            self.complain(None, problems);
            return self.draw(window);
        }
        self.frame.must_redraw |= draws != self.draws;
        self.draws = draws;
    }

    /// Tells whoever can edit the game, once, why a translation is not on screen.
    fn explain(&mut self, mut rejected: Vec<Rejected>) -> Vec<Diagnostic> {
        rejected.retain(|one| self.reported.insert((one.language, one.key)));
        let Project {
            assets, catalog, ..
        } = &self.session.project;
        if !assets.is_editable() {
            return Vec::new();
        }
        rejected.iter().map(|one| catalog.explain(one)).collect()
    }
}
