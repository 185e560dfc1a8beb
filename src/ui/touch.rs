//! The state of a finger on the screen, which may turn out to be a tap, a drag or a long press.

use std::time::Duration;

use super::region::Press;
use crate::geometry::Point;

/// How long a finger must rest to make a long press, which looks at the thing under it.
pub(super) const LONG_PRESS: Duration = Duration::from_millis(500);

/// A finger that is on the screen.
pub(super) struct Touch {
    /// Where it came down.
    pub start: Point,
    /// Where it was at the last event.
    pub last: Point,
    /// What a press means where it came down. This is kept because the first touch makes buttons
    /// larger, and so moves them from under the finger.
    pub press: Option<Press>,
    /// How long it has been down.
    pub held_for: Duration,
    /// Whether it has become a drag or a long press, so that lifting it is not a tap.
    pub is_consumed: bool,
}

impl Touch {
    /// Returns the time left until this is a long press, or `None` if it no longer can be one.
    pub fn time_to_long_press(&self) -> Option<Duration> {
        (!self.is_consumed).then(|| LONG_PRESS.saturating_sub(self.held_for))
    }
}
