//! Staging: the statements of a script that are only seen or heard, and the *cues* that they
//! compile to. A cue is one instruction to show or play something.
//!
//! No cue changes the story (the variables, and who has what and is in which room), so no condition
//! can depend on one. `docs/architecture.md` shows how to add a statement here.

#![deny(clippy::wildcard_enum_match_arm)]

use super::{Build, Facing, Impact, LineRef, ObjectId, Statement, TICKS_PER_SECOND, Who};

/// How long a `fade` takes if the script gives no time.
const DEFAULT_FADE_TICKS: u32 = TICKS_PER_SECOND / 2;

/// A place in a room, given as the name of a spot (a named point), an object or a character. It is
/// looked up in the room that is on screen.
pub type Mark = String;

/// An instruction to show or play something.
#[derive(Debug)]
pub enum Cue {
    /// Has a character speak a line.
    Say(Who, LineRef),
    /// Walks a character to a mark.
    Walk(Who, Mark),
    /// Stands a character at a mark at once.
    Place(Who, Mark),
    /// Turns a character in a direction.
    Face(Who, Facing),
    /// Turns a character towards a mark.
    FaceMark(Who, Mark),
    /// Plays the named animation once.
    Animate(Who, String),
    /// The same as `Animate`, for an object.
    AnimateObject(ObjectId, String),
    /// Pauses for a number of ticks.
    Wait(u32),
    /// Fades to black (`out`), or back from it.
    Fade { out: bool, ticks: u32 },
    /// Points the camera at a mark. With no mark, it follows the player again.
    Camera(Option<Mark>),
    /// Plays the named file once.
    Sound(String),
    /// Loops the named file, or with `None` stops the music.
    Music(Option<String>),
    /// The same as `Music`, for background noise.
    Ambience(Option<String>),
}

impl Cue {
    /// Returns how much of the game it affects, which decides whether an ambient script (one that
    /// repeats in a room's background) may use it.
    pub(super) fn impact(&self) -> Impact {
        match self {
            Self::Walk(Who::Player, _)
            | Self::Place(Who::Player, _)
            | Self::Fade { .. }
            | Self::Camera(_) => Impact::Player,
            Self::Walk(Who::Character(_), _)
            | Self::Place(Who::Character(_), _)
            | Self::Say(..)
            | Self::Face(..)
            | Self::FaceMark(..)
            | Self::Animate(..)
            | Self::AnimateObject(..)
            | Self::Wait(_)
            | Self::Sound(_)
            | Self::Music(_)
            | Self::Ambience(_) => Impact::Scenery,
        }
    }
}

/// The staging statements. Of two forms that fit a line, the first is taken.
pub const STAGING_STATEMENTS: &[Statement<Build<Cue>>] = &[
    Statement {
        form: "walk [WHO] to MARK",
        example: "walk tom to door",
        help: "Walks there, as near as the walk area allows. Waits for the arrival.",
        meaning: |it| Some(Cue::Walk(it.who, it.mark?)),
    },
    Statement {
        form: "put WHO at MARK",
        example: "put tom at door",
        help: "Stands the character there at once.",
        meaning: |it| Some(Cue::Place(it.who, it.mark?)),
    },
    Statement {
        form: "face [WHO] DIRECTION",
        example: "face left",
        help: "Turns `left`, `right`, `up` or `down`.",
        meaning: |it| Some(Cue::Face(it.who, it.direction?)),
    },
    Statement {
        form: "face [WHO] MARK",
        example: "face tom door",
        help: "Turns towards the mark.",
        meaning: |it| Some(Cue::FaceMark(it.who, it.mark?)),
    },
    Statement {
        form: "animate [SUBJECT] ANIMATION",
        example: "animate tom wave",
        help: "Plays an [animation](game-files.md#sprites-and-animations) once. The subject is a \
               character or an object. Waits for its end, or for 0.5 s if it is not drawn yet.",
        meaning: |it| match it.object {
            Some(object) => Some(Cue::AnimateObject(object, it.animation?)),
            None => Some(Cue::Animate(it.who, it.animation?)),
        },
    },
    Statement {
        form: "wait SECONDS",
        example: "wait 1.5",
        help: "Pauses, for 3600 seconds at most. Write `0.5`, not `.5`.",
        meaning: |it| Some(Cue::Wait(it.ticks?)),
    },
    Statement {
        form: "fade out [SECONDS]",
        example: "fade out",
        help: "Fades to black, in 0.5 s by default, and waits for that. Speech stays visible.",
        meaning: |it| {
            let ticks = it.ticks.unwrap_or(DEFAULT_FADE_TICKS);
            Some(Cue::Fade { out: true, ticks })
        },
    },
    Statement {
        form: "fade in [SECONDS]",
        example: "fade in 2",
        help: "Fades back from black, in the same way.",
        meaning: |it| {
            let ticks = it.ticks.unwrap_or(DEFAULT_FADE_TICKS);
            Some(Cue::Fade { out: false, ticks })
        },
    },
    Statement {
        form: "camera to player",
        example: "camera to player",
        help: "Makes the camera follow the player again. Waits until it stops.",
        meaning: |_| Some(Cue::Camera(None)),
    },
    Statement {
        form: "camera to MARK",
        example: "camera to door",
        help: "Scrolls to the mark, in a room that is larger than the screen. Waits until it stops.",
        meaning: |it| Some(Cue::Camera(Some(it.mark?))),
    },
    Statement {
        form: "sound SOUND",
        example: "sound bell",
        help: "Plays `data/sounds/SOUND.ogg` or `.wav` once.",
        meaning: |it| Some(Cue::Sound(it.sound?)),
    },
    Statement {
        form: "music off",
        example: "music off",
        help: "Stops the music.",
        meaning: |_| Some(Cue::Music(None)),
    },
    Statement {
        form: "music SOUND",
        example: "music waltz",
        help: "Plays music in a loop.",
        meaning: |it| Some(Cue::Music(Some(it.sound?))),
    },
    Statement {
        form: "ambience off",
        example: "ambience off",
        help: "Stops the background noise.",
        meaning: |_| Some(Cue::Ambience(None)),
    },
    Statement {
        form: "ambience SOUND",
        example: "ambience rain",
        help: "Plays background noise in a loop, until the next change of room.",
        meaning: |it| Some(Cue::Ambience(Some(it.sound?))),
    },
];
