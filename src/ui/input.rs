//! The input events that a *host*, the program that owns the window, sends to the interface. They
//! are the same on every platform.
//!
//! The *focus* is the highlighted button or thing in the scene. Translator mode lets a translator
//! edit the game's texts while playing.

use crate::geometry::Point;
use crate::text::Edit;

/// One input event. Positions are in physical pixels of the window.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// The mouse has moved. `None` when it has left the window.
    Pointer(Option<Point>),
    /// A mouse button has gone down. The secondary one, usually the right, looks at things.
    Click {
        /// Where the mouse is.
        at: Point,
        /// Whether it is the secondary button.
        is_secondary: bool,
    },
    /// The main mouse button has come up.
    Release {
        /// Where the mouse is.
        at: Point,
        /// Whether this ends the second click of a double click.
        is_double: bool,
    },
    /// An edit to the text field that is open.
    Edit(Edit),
    /// The wheel has turned by this many notches. Positive is up.
    Wheel(f32),
    /// A finger has touched, moved on or left the screen.
    Touch(TouchPhase, Point),
    /// A key or a gamepad's button has gone down.
    Key(Key),
}

/// The stage of a touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchPhase {
    /// The finger has touched the screen.
    Down,
    /// The finger has moved on the screen.
    Move,
    /// The finger has left the screen.
    Up,
}

/// What a key or a gamepad's button means. The host decides which physical key that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// Moves the focus up.
    Up,
    /// Moves the focus down.
    Down,
    /// Moves the focus left, or changes the setting that has it.
    Left,
    /// Moves the focus right, or changes the setting that has it.
    Right,
    /// Moves the focus forwards, as Tab does.
    Next,
    /// Moves the focus backwards.
    Previous,
    /// Presses what has the focus, or moves on from a spoken line.
    Confirm,
    /// Looks at what has the focus.
    Look,
    /// Closes whatever is open or skips a cutscene, and otherwise opens the pause menu.
    Cancel,
    /// A phone's Back button. It is like `Cancel`, but on the title screen it quits.
    Back,
    /// Opens the pause menu, or closes the menu that is open.
    Menu,
    /// Chooses the dialog option with this number, counting from 1.
    Digit(u8),
    /// Switches to the next playable character.
    SwitchCharacter,
    /// Opens or closes the list of lines that have been said.
    History,
    /// Turns the author's debugging overlay on or off.
    Overlay,
    /// Switches the text to the game's next language.
    NextLanguage,
    /// Reads the game's files again.
    Reload,
    /// Switches between a window and the full screen.
    FullScreen,
    /// Asks for a hint.
    Hint,
    /// Scrolls a list up.
    PageUp,
    /// Scrolls a list down.
    PageDown,
    /// In translator mode, shows or hides the id of each text on screen.
    ToggleIds,
    /// In translator mode, opens the editor for a text on screen.
    EditText,
    /// In translator mode, opens or closes the list of all lines.
    FindLine,
    /// In translator mode, goes to the next line that needs work.
    NextLine,
}
