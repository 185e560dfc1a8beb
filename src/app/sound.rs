//! Keeps what is heard in step with the state: music, ambience, and the voice of each line.

use super::mixer::{Bus, Mixer, decode_looped, decode_sound};
use crate::assets::is_sound;
use crate::diagnostic::{Problems, Result};
use crate::locale::LanguageIndex;
use crate::project::Project;
use crate::project::voice::{self, Recordings};
use crate::sim::{State, Words};
use crate::ui::Settings;

const CROSS_FADE_SECONDS: f32 = 1.5;
/// Just long enough not to click.
const CUT_SECONDS: f32 = 0.02;

#[derive(Default)]
pub(super) struct Sound {
    /// `None` with no audio device, and then nothing is decoded.
    mixer: Option<Mixer>,
    pub has_files: bool,
    /// The languages that have recordings.
    pub voiced: Vec<LanguageIndex>,
    /// The language that voices were last chosen for, and the recordings that it gets.
    recordings: Option<(LanguageIndex, Vec<Recordings>)>,
    /// The files of the music and the ambience.
    loops: [Option<String>; 2],
    /// The lines whose voice has been started.
    started: Vec<u64>,
}

impl Sound {
    pub fn new(project: &Project) -> Self {
        let mut sound = Self::default();
        sound.refresh(project);
        sound
    }

    pub fn refresh(&mut self, project: &Project) {
        self.has_files = project.game.files.keys().any(|name| is_sound(name));
        self.voiced = voice::folders(project)
            .into_iter()
            .map(|(language, _)| language)
            .collect();
        self.recordings = None;
    }

    pub fn connect(&mut self) -> Mixer {
        self.mixer.get_or_insert_default().clone()
    }

    pub fn is_voice_playing(&self) -> bool {
        self.mixer
            .as_ref()
            .is_some_and(|mixer| mixer.desk().is_voice_playing())
    }

    pub fn set_suspended(&mut self, is_suspended: bool) {
        self.mixer
            .iter()
            .for_each(|mixer| mixer.desk().is_suspended = is_suspended);
    }

    /// Stops effects and voices.
    pub fn hush(&mut self) {
        self.started.clear();
        let is_brief = |bus: Bus| matches!(bus, Bus::Effect | Bus::Voice(_));
        self.mixer
            .iter()
            .for_each(|mixer| mixer.desk().stop(is_brief, CUT_SECONDS));
    }

    pub fn effect(&mut self, project: &Project, file: &str) -> Result<()> {
        if let Some(mixer) = &self.mixer {
            let samples = decode_sound(&project.assets, file)?;
            mixer.desk().start(Bus::Effect, samples, 0.0);
        }
        Ok(())
    }

    pub fn follow(
        &mut self,
        project: &Project,
        state: &State,
        language: LanguageIndex,
        settings: &Settings,
        is_paused: bool,
        is_title: bool,
    ) -> Problems {
        let mut problems = Problems::default();
        let Some(mixer) = self.mixer.clone() else {
            return problems;
        };
        // Squared, since that is nearer to how loudness is heard.
        let volumes = [settings.music, settings.effects, settings.voices]
            .map(|percent| (f32::from(percent.min(100)) / 100.0).powi(2));
        {
            let mut desk = mixer.desk();
            (desk.volumes, desk.is_paused) = (volumes, is_paused);
        }
        let title_music = project.game.title_music.as_ref().filter(|_| is_title);
        let wanted = [
            (Bus::Music, title_music.or(state.stage.music.as_ref())),
            (
                Bus::Ambience,
                state
                    .stage
                    .ambience
                    .as_ref()
                    .filter(|_| title_music.is_none()),
            ),
        ];
        for ((bus, name), playing) in wanted.into_iter().zip(&mut self.loops) {
            let file = name.map(|name| project.variant(name, language));
            if file != playing.as_deref() {
                let samples =
                    file.and_then(|file| problems.absorb(decode_looped(&project.assets, file)));
                let fade = if playing.is_some() {
                    CROSS_FADE_SECONDS
                } else {
                    CROSS_FADE_SECONDS / 4.0
                };
                mixer.desk().stop(|other| other == bus, CROSS_FADE_SECONDS);
                samples
                    .into_iter()
                    .for_each(|samples| mixer.desk().start(bus, samples, fade));
                *playing = file.map(str::to_owned);
            }
        }
        let chosen = settings
            .voice_language
            .as_deref()
            .and_then(|id| project.languages().closest(id));
        self.speak(
            &mixer,
            project,
            state,
            chosen.unwrap_or(language),
            &mut problems,
        );
        problems
    }

    fn speak(
        &mut self,
        mixer: &Mixer,
        project: &Project,
        state: &State,
        language: LanguageIndex,
        problems: &mut Problems,
    ) {
        if self
            .recordings
            .as_ref()
            .is_none_or(|&(known, _)| known != language)
        {
            // Voices fall back as text does, but to one language, so that no scene mixes two.
            let languages = project.languages();
            let voiced = languages
                .chain(language)
                .iter()
                .filter(|next| self.voiced.contains(next));
            let first = voiced.clone().next().map(|&first| &languages[first].id);
            let kin = voiced
                .filter(|&&next| first.is_some_and(|first| first.is_akin(&languages[next].id)));
            let recordings = kin
                .filter_map(|&next| problems.absorb(Recordings::of(project, next)))
                .collect();
            self.recordings = Some((language, recordings));
            self.started.clear();
        }
        self.started
            .retain(|&serial| state.speech().any(|said| said.serial == serial));
        mixer.desk().stop(
            |bus| matches!(bus, Bus::Voice(serial) if !self.started.contains(&serial)),
            CUT_SECONDS,
        );
        for said in state.speech() {
            let (Words::Line(line), false) = (said.words, self.started.contains(&said.serial))
            else {
                continue;
            };
            self.started.push(said.serial);
            let mut recordings = self
                .recordings
                .iter()
                .flat_map(|(_, recordings)| recordings);
            let file =
                recordings.find_map(|recordings| recordings.file_for(project, line, said.speaker));
            if let Some(samples) =
                file.and_then(|file| problems.absorb(decode_sound(&project.assets, file)))
            {
                mixer.desk().start(Bus::Voice(said.serial), samples, 0.0);
            }
        }
    }
}
