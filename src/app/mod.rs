//! One running game: [`App`] joins the simulation, the interface, sound, saves and settings.
//!
//! A *host* is the platform code around it, such as the SDL loop or a test. It calls
//! [`App::frame`] with the time that has passed and its events, and then shows [`App::draws`].
//! This file has the `App` itself and its start-up. Each submodule adds the methods for one job.

mod autosave;
mod frame;
mod hints;
mod host;
mod language;
mod mixer;
mod play;
mod problems;
mod reload;
mod save_files;
mod saves;
mod session;
mod settings;
mod sound;
mod storage;
mod translator_mode;
mod watch;

use std::collections::HashSet;
use std::time::Duration;

use self::hints::HintFinder;
use self::save_files::SaveFile;
use self::session::Session;
use self::sound::Audio;
use crate::assets::Assets;
use crate::diagnostic::{Problems, Result};
use crate::locale::{LanguageIndex, LineKey, Pseudo};
use crate::project::Project;
use crate::save::Save;
use crate::sim::{Command, State, Story};
use crate::ui::{Draw, Page, Settings, Ui, Window};

pub use host::{FrameOutput, HostEvent, Options};
pub use language::starting_language;
pub use mixer::{CHANNELS, Mixer, SAMPLE_RATE, decode_sound};
pub use settings::load_settings;
pub use storage::{FolderStorage, MemoryStorage, Storage, UserFolders};
pub use translator_mode::TranslationWriter;
pub use watch::Watcher;

/// A running game, with its menus. It has no window or audio device of its own.
pub struct App {
    /// The game, its state and the settings: all that the interface reads.
    session: Session,
    ui: Ui,
    hints: HintFinder,
    /// The window of the latest frame.
    window: Window,
    /// How the game was launched.
    options: Options,
    /// Where the player's saves and settings are kept.
    storage: Box<dyn Storage>,

    /// The draw list of the latest frame.
    draws: Vec<Draw>,
    /// What the frame in progress will return to the host.
    output: FrameOutput,
    /// Time that has passed but is not yet enough for another tick of the simulation.
    tick_remainder: Duration,
    has_unsaved_settings: bool,
    /// Whether the game is in the background, where nothing may be drawn.
    is_suspended: bool,
    /// How long play has gone unsaved. `None` if the player has done nothing since the autosave.
    unsaved_time: Option<Duration>,
    /// The save that the game in progress went on from: the one last loaded or autosaved. `None`
    /// in a new game. It decides which autosave the next one may replace.
    base_save: Option<Save>,
    /// The file that each save slot in the menus was read from. Autosaves are listed by age, so a
    /// slot's number does not tell.
    slot_files: Vec<SaveFile>,
    /// The state before the first reload of the game's files since the player last played on. Each
    /// reload starts from this, so a script that is half written for a moment does not lose the
    /// player's place.
    state_before_reload: Option<Save>,
    /// The hash of a `locale.yaml` that the last reload refused because it seemed half saved. If
    /// the user reloads the same contents again, they are accepted.
    truncated_text_hash: Option<u64>,
    /// The translations that have been reported as unusable, so that each is reported once.
    reported_translations: HashSet<(LanguageIndex, Option<LineKey>)>,
    /// The problems in the translation files that have been shown, so that each is shown once.
    /// `None` until the first frame has been drawn.
    shown_text_problems: Option<Problems>,
}

impl App {
    /// Opens the game in `assets` and starts it, at the title screen unless `options` skip that.
    pub fn new(assets: Assets, options: Options, storage: Box<dyn Storage>) -> Result<Self> {
        let project = Project::open_with(assets, options.text_reader.as_ref())?;
        Self::with_project(project, options, storage)
    }

    /// Like [`Self::new`], for a `project` that the caller has just opened with the text reader
    /// of `options`.
    pub(crate) fn with_project(
        mut project: Project,
        options: Options,
        storage: Box<dyn Storage>,
    ) -> Result<Self> {
        let pseudo_language = options.language.as_deref().and_then(Pseudo::named);
        if options.translation_writer.is_some() || pseudo_language.is_some() {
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
            hints: HintFinder::default(),
            window: Window {
                size: project.game.size,
                density: 1.0,
            },
            session: Session {
                audio: Audio::new(&project),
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
            output: FrameOutput::default(),
            tick_remainder: Duration::ZERO,
            has_unsaved_settings: false,
            is_suspended: false,
            unsaved_time: None,
            base_save: None,
            slot_files: Vec::new(),
            state_before_reload: None,
            truncated_text_hash: None,
            reported_translations: HashSet::new(),
            shown_text_problems: None,
        };
        app.start()?;
        Ok(app)
    }

    /// Applies the launch options and shows the first screen.
    fn start(&mut self) -> Result<()> {
        if self.options.translation_writer.is_some() {
            self.ui.enable_translator_mode();
        }
        let left_out = [
            self.options.left_out.0.clone(),
            self.session.project.left_out.0.clone(),
        ];
        self.report(None, Problems(left_out.concat()));
        if self.options.is_handheld {
            self.ui.expect_touch();
            self.apply_system_languages(&self.options.system_languages.clone());
        }
        self.load_text_in_use();
        match self.options.room.clone() {
            Some(room) => self.start_in_room(&room)?,
            None if self.options.skips_title => self.start_new_game(),
            None => self.ui.show(Some(Page::Title)),
        }
        Ok(())
    }

    /// Returns the compiled game, with its text and files.
    #[doc(hidden)]
    pub fn project(&self) -> &Project {
        &self.session.project
    }

    /// Returns the state of the simulation.
    #[doc(hidden)]
    pub fn state(&self) -> &State {
        &self.session.state
    }

    /// Returns the language that the game is shown in.
    #[doc(hidden)]
    pub fn language(&self) -> LanguageIndex {
        self.session.language
    }

    #[doc(hidden)]
    pub fn settings(&self) -> &Settings {
        &self.session.settings
    }

    #[doc(hidden)]
    pub fn ui(&self) -> &Ui {
        &self.ui
    }

    /// Returns the command that the solver's hint is pointing at, if one is on screen.
    #[doc(hidden)]
    pub fn hinted_command(&self) -> Option<Command> {
        self.hints.hinted_command()
    }

    /// Returns whether the solver is still working on a hint that the player asked for.
    #[doc(hidden)]
    pub fn is_finding_hint(&self) -> bool {
        self.hints.time_to_poll().is_some()
    }

    /// Returns the draw list of the latest frame.
    pub fn draws(&self) -> &[Draw] {
        &self.draws
    }

    /// Returns the game's title in the current language, for the window's title bar.
    pub fn title(&self) -> String {
        self.session
            .view()
            .line(self.session.project.game.title)
            .string
    }

    /// Returns whether the game runs on a phone or a tablet.
    pub(crate) fn is_handheld(&self) -> bool {
        self.options.is_handheld
    }

    /// Returns whether the game has any sound or recording, and so needs an audio device.
    pub fn has_sound(&self) -> bool {
        let audio = &self.session.audio;
        audio.has_sound_files || !audio.voiced_languages.is_empty()
    }

    /// Turns sound on, and returns the mixer from which the host's audio device takes samples.
    pub fn connect_sound(&mut self) -> Mixer {
        self.session.audio.connect()
    }
}
