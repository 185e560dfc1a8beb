//! Decides what is heard: keeps the music, the ambience and the voice of each line in step with
//! the state of the game, and starts sound effects. The [`Mixer`] does the playing.
//!
//! *Ambience* is a room's background noise, such as rain. Like music, it plays in a loop.

use super::mixer::{Bus, Mixer, Volumes, decode_looped, decode_sound};
use crate::assets::is_sound;
use crate::diagnostic::{Problems, Result};
use crate::locale::LanguageIndex;
use crate::project::Project;
use crate::project::voice::{self, Recordings};
use crate::sim::{State, Words};
use crate::ui::{Page, Settings, Ui};

/// How long one piece of music or ambience takes to give way to the next.
const CROSS_FADE_SECONDS: f32 = 1.5;
/// How long music or ambience takes to come in after silence.
const FADE_IN_SECONDS: f32 = CROSS_FADE_SECONDS / 4.0;
/// The fade-out of a sound that is cut off. It is just long enough to avoid a click.
const CUT_SECONDS: f32 = 0.02;

/// The sound of a running game: what it has, and what has been started in the mixer.
#[derive(Default)]
pub(super) struct Audio {
    /// `None` until the host has an audio device. Without one, nothing is decoded.
    mixer: Option<Mixer>,
    /// The files of effects that came before there was a mixer. A host can connect one only after
    /// the game has started, and by then its opening script may have played a sound.
    pending_effects: Vec<String>,
    /// Whether the game uses any music, ambience or effect.
    pub has_sound_files: bool,
    /// The languages that have voice recordings.
    pub voiced_languages: Vec<LanguageIndex>,
    /// The language in which the player last asked to hear voices, and the sets of recordings to
    /// try for it, in order.
    recordings: Option<(LanguageIndex, Vec<Recordings>)>,
    /// The files that are playing as the music and as the ambience.
    looping_files: [Option<String>; 2],
    /// The lines on screen whose voice has been started, by the serial number that each gets when
    /// it is said.
    started_lines: Vec<u64>,
}

impl Audio {
    pub fn new(project: &Project) -> Self {
        let mut audio = Self::default();
        audio.refresh(project);
        audio
    }

    /// Finds out again which sounds and recordings `project` has, as after a reload.
    pub fn refresh(&mut self, project: &Project) {
        self.has_sound_files = project.game.files.keys().any(|name| is_sound(name));
        self.voiced_languages = voice::folders(project)
            .into_iter()
            .map(|(language, _)| language)
            .collect();
        self.recordings = None;
    }

    /// Turns sound on, and returns the mixer for the host's audio device.
    pub fn connect(&mut self) -> Mixer {
        self.mixer.get_or_insert_default().clone()
    }

    pub fn is_voice_playing(&self) -> bool {
        self.mixer
            .as_ref()
            .is_some_and(|mixer| mixer.lock().is_voice_playing())
    }

    /// Holds every sound where it is, until [`Self::resume`].
    pub fn suspend(&self) {
        if let Some(mixer) = &self.mixer {
            mixer.lock().is_suspended = true;
        }
    }

    /// Lets the sounds go on after [`Self::suspend`].
    pub fn resume(&self) {
        if let Some(mixer) = &self.mixer {
            mixer.lock().is_suspended = false;
        }
    }

    /// Cuts off the effects and voices. The music and the ambience go on.
    pub fn stop_effects_and_voices(&mut self) {
        self.started_lines.clear();
        self.pending_effects.clear();
        if let Some(mixer) = &self.mixer {
            let is_one_shot = |bus: Bus| matches!(bus, Bus::Effect | Bus::Voice(_));
            mixer.lock().stop(is_one_shot, CUT_SECONDS);
        }
    }

    /// Plays `file` once, and fails if it cannot be decoded. With no mixer yet, it waits for one.
    pub fn play_effect(&mut self, project: &Project, file: &str) -> Result<()> {
        match &self.mixer {
            Some(mixer) => {
                let samples = decode_sound(&project.assets, file)?;
                mixer.lock().start(Bus::Effect, samples, 0.0);
            }
            None => self.pending_effects.push(file.to_owned()),
        }
        Ok(())
    }

    /// Notes that time has passed. If there is still no mixer, it is too late for the effects that
    /// were waiting for one.
    pub fn expire_pending_effects(&mut self) {
        if self.mixer.is_none() {
            self.pending_effects.clear();
        }
    }

    /// Brings the mixer in line with the game, once a frame. Returns the problems of any files
    /// that could not be played.
    pub fn update(
        &mut self,
        project: &Project,
        state: &State,
        language: LanguageIndex,
        settings: &Settings,
        ui: &Ui,
    ) -> Problems {
        let mut problems = Problems::default();
        let Some(mixer) = self.mixer.clone() else {
            return problems;
        };
        {
            let mut playback = mixer.lock();
            playback.volumes = Volumes {
                music: percent_to_gain(settings.music),
                effects: percent_to_gain(settings.effects),
                voices: percent_to_gain(settings.voices),
            };
            playback.is_paused = ui.is_paused();
        }
        for file in std::mem::take(&mut self.pending_effects) {
            problems.absorb(self.play_effect(project, &file));
        }
        let [music, ambience] = match &project.game.title_music {
            Some(title_music) if ui.has_page(Page::Title) => [Some(title_music), None],
            _ => [state.stage.music.as_ref(), state.stage.ambience.as_ref()],
        }
        .map(|name| name.map(|name| project.variant(name, language)));
        self.update_loops(&mixer, project, music, ambience, &mut problems);

        let voice_language = (settings.voice_language.as_deref())
            .and_then(|id| project.languages().closest(id))
            .unwrap_or(language);
        self.choose_recordings(project, voice_language, &mut problems);
        self.update_voices(&mixer, project, state, &mut problems);
        problems
    }

    /// Cross-fades to the files `music` and `ambience`, where they are not already playing.
    fn update_loops(
        &mut self,
        mixer: &Mixer,
        project: &Project,
        music: Option<&str>,
        ambience: Option<&str>,
        problems: &mut Problems,
    ) {
        let wanted = [(Bus::Music, music), (Bus::Ambience, ambience)];
        for ((bus, file), playing) in wanted.into_iter().zip(&mut self.looping_files) {
            if file == playing.as_deref() {
                continue;
            }
            let samples =
                file.and_then(|file| problems.absorb(decode_looped(&project.assets, file)));
            let fade_seconds = match playing {
                Some(_) => CROSS_FADE_SECONDS,
                None => FADE_IN_SECONDS,
            };
            mixer.lock().stop(|other| other == bus, CROSS_FADE_SECONDS);
            if let Some(samples) = samples {
                mixer.lock().start(bus, samples, fade_seconds);
            }
            *playing = file.map(str::to_owned);
        }
    }

    /// Finds the recordings for the voice language `language`, if that has changed. The lines on
    /// screen then start again in it.
    ///
    /// Voices fall back as text does, but only to the first language that has recordings and its
    /// regional variants, so that no scene mixes two languages.
    fn choose_recordings(
        &mut self,
        project: &Project,
        language: LanguageIndex,
        problems: &mut Problems,
    ) {
        if matches!(self.recordings, Some((chosen, _)) if chosen == language) {
            return;
        }
        let languages = project.languages();
        let voiced = languages
            .chain(language)
            .iter()
            .filter(|next| self.voiced_languages.contains(next));
        let first = voiced.clone().next().map(|&first| &languages[first].id);
        let recordings = voiced
            .filter(|&&next| {
                first.is_some_and(|first| first.is_same_language_and_script(&languages[next].id))
            })
            .filter_map(|&next| problems.absorb(Recordings::of(project, next)))
            .collect();
        self.recordings = Some((language, recordings));
        self.started_lines.clear();
    }

    /// Stops the voices of lines that have left the screen, and starts those of new lines.
    fn update_voices(
        &mut self,
        mixer: &Mixer,
        project: &Project,
        state: &State,
        problems: &mut Problems,
    ) {
        self.started_lines
            .retain(|&serial| state.speech().any(|said| said.serial == serial));
        mixer.lock().stop(
            |bus| matches!(bus, Bus::Voice(serial) if !self.started_lines.contains(&serial)),
            CUT_SECONDS,
        );
        for said in state.speech() {
            let Words::Line(line) = said.words else {
                continue;
            };
            if self.started_lines.contains(&said.serial) {
                continue;
            }
            self.started_lines.push(said.serial);
            let file = (self.recordings.iter())
                .flat_map(|(_, recordings)| recordings)
                .find_map(|recordings| recordings.file_for(project, line, said.speaker));
            if let Some(file) = file
                && let Some(samples) = problems.absorb(decode_sound(&project.assets, file))
            {
                mixer.lock().start(Bus::Voice(said.serial), samples, 0.0);
            }
        }
    }
}

/// Converts a volume setting to a gain from 0 to 1. It is squared, since that is nearer to how
/// loudness is heard.
fn percent_to_gain(percent: u16) -> f32 {
    (f32::from(percent.min(100)) / 100.0).powi(2)
}
