//! The engine's own texts (its menus and default replies), and the translations of them that it
//! ships in `engine.yaml`.
//!
//! A *default reply* is what the player's character says when no script answers an action.

use std::sync::LazyLock;

use super::file::{BlockCache, EntryField, LocaleFile, LocaleInput};
use super::{LanguageId, LanguageIndex, LineKey};
use crate::diagnostic::Source;

/// The parsed `engine.yaml`, which has the format of any `locale.yaml`. `None` if it does not
/// parse.
static SHIPPED: LazyLock<Option<LocaleFile>> = LazyLock::new(|| {
    let file = LocaleFile::read(
        LocaleInput::Text(&Source::new("engine.yaml", include_str!("engine.yaml"))),
        &BlockCache::default(),
        None,
    );
    file.inspect_err(|problems| log::error!("{problems}")).ok()
});

/// The id of the language that the engine's texts are written in.
static ENGLISH: LazyLock<LanguageId> = LazyLock::new(LanguageId::english);

/// Defines [`EngineText`] from rows of a variant, its name in files, its English text and a note
/// for translators.
macro_rules! engine_texts {
    ($($variant:ident $name:literal $english:literal $note:literal,)*) => {
        /// A text of the engine's menus, or a default reply.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum EngineText {
            $(#[doc = $note] $variant,)*
        }

        impl EngineText {
            /// Every text, in the order in which `dragoman sync` and `export` list them.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Returns its name, which follows `engine:` in `locale.yaml`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// Returns the text that has this [name](Self::name).
            pub fn named(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$variant),)* _ => None }
            }

            /// Returns its English wording, which is what translators translate.
            pub fn english(self) -> &'static str {
                match self { $(Self::$variant => $english,)* }
            }

            /// Returns what a translator needs to know about it.
            pub fn note(self) -> &'static str {
                match self { $(Self::$variant => $note,)* }
            }
        }
    };
}

engine_texts! {
    NewGame "new_game" "New game" "Button on the title screen.",
    Continue "continue" "Continue" "Button on the title screen: goes on from the latest save.",
    Resume "resume" "Resume" "Button in the pause menu: back to the game.",
    Paused "paused" "Paused" "Heading of the pause menu.",
    Save "save" "Save" "Button and heading: save the game.",
    Load "load" "Load" "Button and heading: load a saved game.",
    Settings "settings" "Settings" "Button and heading.",
    Language "language" "Language" "Button and heading of the list of languages.",
    History "history" "History" "Button and heading: the lines that were said so far.",
    TitleScreen "title_screen" "Title screen" "Button: leaves the game for its first screen.",
    Quit "quit" "Quit" "Button: closes the game.",
    Back "back" "Back" "Button: to the previous menu, or out of a close-up.",
    Skip "skip" "Skip" "Button during a cutscene.",
    TheEnd "the_end" "The End" "Heading when the story is over.",
    Yes "yes" "Yes" "Answer to a question of a menu.",
    No "no" "No" "Answer to a question of a menu.",
    Autosave "autosave" "Autosave" "Name of the slot that the game saves to by itself.",
    Slot "slot" "Slot {n}" "Name of a numbered place for a saved game.",
    EmptySlot "empty_slot" "Empty" "A slot with no saved game.",
    DamagedSlot "damaged_slot" "Damaged" "A slot whose file cannot be read.",
    NewerSlot "newer_slot" "Made by a newer version" "A slot that this version of the game cannot open.",
    Overwrite "overwrite" "Replace this saved game?" "Asked before saving over a slot.",
    StartOver "start_over" "Start again from the beginning?" "Asked before a new game replaces the autosave.",
    Saved "saved" "Game saved" "Shown for a moment after saving.",
    SaveFailed "save_failed" "The game could not be saved." "Shown above the cause.",
    NothingSaid "nothing_said" "Nothing has been said yet." "Shown when the history is empty.",
    TextSize "text_size" "Text size" "A setting.",
    TextSpeed "text_speed" "Text speed" "A setting: how long a line stays on screen.",
    Slow "slow" "Slow" "A value of Text speed.",
    Normal "normal" "Normal" "A value of Text speed.",
    Fast "fast" "Fast" "A value of Text speed.",
    OnClick "on_click" "Click to advance" "A value of Text speed: each line waits for the player.",
    Backing "backing" "Subtitle background" "A setting: a solid box behind speech.",
    SpeakerNames "speaker_names" "Speaker names" "A setting: says who speaks above each line.",
    Hotspots "hotspots" "Show hotspots" "A setting: marks everything that can be clicked.",
    SecondLanguage "second_language" "Second subtitle language" "A setting for learners: shown under the first.",
    VoiceLanguage "voice_language" "Voice language" "A setting.",
    SameAsText "same_as_text" "Same as text" "A value of Voice language.",
    Music "music" "Music" "A volume setting.",
    Effects "effects" "Sound effects" "A volume setting.",
    Voices "voices" "Voices" "A volume setting.",
    FullScreen "full_screen" "Full screen" "A setting.",
    Off "off" "Off" "A value of Second subtitle language.",
    Percent "percent" "{n}%" "A text size or a volume.",
    Controls "controls" "Click to walk and act. Right-click or hold to look." "Help in the pause menu.",
    Look "look" "Look" "A verb, in the menu over a thing.",
    Use "use" "Use" "A verb, in the menu over a thing.",
    Talk "talk" "Talk" "A verb, in the menu over a person.",
    LookReply "look_reply" "Nothing special." "Said on looking at a thing that the story has no words for.",
    UseReply "use_reply" "I can't do that." "Said on using a thing that cannot be used.",
    TalkReply "talk_reply" "No answer." "Said on talking to a thing that does not talk.",
    CombineReply "combine_reply" "That doesn't work." "Said on using an item on the wrong thing.",
    Hint "hint" "Hint" "Heading of a hint that the player asked for.",
    AnotherHint "another_hint" "Another hint" "Button under a hint.",
    ShowMe "show_me" "Show me" "Button under a hint: the game points at what to do next.",
    NoHint "no_hint" "There is no hint just now." "Shown when a player asks for one.",
    DeadEnd "dead_end" "The story cannot be finished from here. Load an earlier save." "Shown in place of a hint.",
    Reloaded "reloaded" "Reloaded" "Shown for a moment after the game's files are read again.",
    ReloadFailed "reload_failed" "Not reloaded: the last good version is kept." "Shown above the cause.",
}

impl EngineText {
    /// Returns the id that files exported for translators give it, such as `engine.quit`. A line of
    /// the game has its `line_id` there.
    pub fn id(self) -> String {
        format!("engine.{}", self.name())
    }

    /// Returns the text that has this [id](Self::id).
    pub fn with_id(id: &str) -> Option<Self> {
        Self::named(id.strip_prefix("engine.")?)
    }

    /// Returns its English wording, with the id of English.
    pub(super) fn original(self) -> (&'static str, &'static LanguageId) {
        (self.english(), &ENGLISH)
    }

    /// Returns the engine's own translation for a reader of `language`, and the language that it is
    /// in, which may be another region. `None` if the engine ships none.
    pub fn shipped(self, language: &LanguageId) -> Option<(&'static str, &'static LanguageId)> {
        if language.is_same_language_and_script(&ENGLISH) {
            return Some(self.original());
        }
        let file = SHIPPED.as_ref()?;
        let is_same_language_and_script = |&index: &LanguageIndex| {
            file.languages[index]
                .id
                .is_same_language_and_script(language)
        };
        let index = file.languages.indices().find(is_same_language_and_script)?;
        let text = file
            .find(LineKey::engine(self.name()))?
            .get(EntryField::Text(index));
        (!text.is_empty()).then(|| (text, &file.languages[index].id))
    }
}
