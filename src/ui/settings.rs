//! The player's settings, and how the settings menu changes them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::locale::EngineText;

/// How long spoken lines stay on screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TextSpeed {
    Slow,
    #[default]
    Normal,
    Fast,
    /// Each line waits for the player.
    OnClick,
}

impl TextSpeed {
    /// Every speed, in the order of the menu.
    pub const ALL: [Self; 4] = [Self::Slow, Self::Normal, Self::Fast, Self::OnClick];

    /// Returns the speed's name in the menu.
    pub fn label(self) -> EngineText {
        match self {
            Self::Slow => EngineText::Slow,
            Self::Normal => EngineText::Normal,
            Self::Fast => EngineText::Fast,
            Self::OnClick => EngineText::OnClick,
        }
    }

    /// Returns what reading times are multiplied by. With `OnClick`, only the lines of background
    /// scripts are timed, since those never wait for the player.
    pub(super) fn factor(self) -> f32 {
        match self {
            Self::Slow | Self::OnClick => 1.6,
            Self::Normal => 1.0,
            Self::Fast => 0.65,
        }
    }
}

/// What the player has chosen. Sizes and volumes are percentages, and languages are ids.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The language of the text. `None` follows the system.
    pub language: Option<String>,
    /// A language to show under the first, for learners.
    pub second_language: Option<String>,
    /// The language of the recordings. `None` follows the text.
    pub voice_language: Option<String>,
    pub text_size: u16,
    pub text_speed: TextSpeed,
    /// Whether speech always has a panel behind it.
    pub backing: bool,
    /// Whether the speaker's name is always shown above a line.
    pub speaker_names: bool,
    /// Whether everything that can be pressed in the scene is marked with a dot.
    pub hotspots: bool,
    /// The volume of the music.
    pub music: u16,
    /// The volume of the sound effects.
    pub effects: u16,
    /// The volume of the voice recordings.
    pub voices: u16,
    pub full_screen: bool,
    /// Settings that a later engine has stored. They are written back unchanged.
    #[serde(flatten)]
    others: BTreeMap<String, serde_json::Value>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: None,
            second_language: None,
            voice_language: None,
            text_size: 100,
            text_speed: TextSpeed::Normal,
            backing: false,
            speaker_names: false,
            hotspots: false,
            music: 70,
            effects: 100,
            voices: 100,
            full_screen: false,
            others: BTreeMap::new(),
        }
    }
}

/// One row of the settings menu. Each changes the field of [`Settings`] with the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    TextSize,
    TextSpeed,
    Backing,
    SpeakerNames,
    SecondLanguage,
    Hotspots,
    VoiceLanguage,
    Music,
    Effects,
    Voices,
    FullScreen,
}

/// The steps of the text size, in percent.
const TEXT_SIZES: [u16; 6] = [80, 100, 125, 150, 175, 200];
/// The steps of a volume, in percent.
const VOLUMES: [u16; 11] = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100];

impl Settings {
    /// Returns the text size as a factor, from 0.5 to 2 whatever the file says.
    pub fn zoom(&self) -> f32 {
        f32::from(self.text_size.clamp(50, 200)) / 100.0
    }

    /// Moves `setting` one step up or down. A list wraps round, and a number stops at its ends.
    /// `languages` are those that a language setting can take.
    pub(super) fn adjust(&mut self, setting: Setting, up: bool, languages: &[&str]) {
        fn cycle<T: PartialEq + Clone>(value: &mut T, all: &[T], up: bool) {
            let at = all
                .iter()
                .position(|known| known == value)
                .unwrap_or_default();
            *value = all[(at + if up { 1 } else { all.len() - 1 }) % all.len()].clone();
        }
        let step = |value: &mut u16, all: &[u16]| {
            let next = if up {
                all.iter().find(|&n| n > value)
            } else {
                all.iter().rfind(|&n| n < value)
            };
            *value = next.copied().unwrap_or(*value);
        };
        let languages: Vec<_> = [None]
            .into_iter()
            .chain(languages.iter().map(|&id| Some(id.to_owned())))
            .collect();
        match setting {
            Setting::TextSize => step(&mut self.text_size, &TEXT_SIZES),
            Setting::TextSpeed => cycle(&mut self.text_speed, &TextSpeed::ALL, up),
            Setting::Backing => self.backing ^= true,
            Setting::SpeakerNames => self.speaker_names ^= true,
            Setting::SecondLanguage => cycle(&mut self.second_language, &languages, up),
            Setting::Hotspots => self.hotspots ^= true,
            Setting::VoiceLanguage => cycle(&mut self.voice_language, &languages, up),
            Setting::Music => step(&mut self.music, &VOLUMES),
            Setting::Effects => step(&mut self.effects, &VOLUMES),
            Setting::Voices => step(&mut self.voices, &VOLUMES),
            Setting::FullScreen => self.full_screen ^= true,
        }
    }
}
