//! Hit regions: the parts of a frame that can be pressed, and how keys move the focus among them.

use std::rc::Rc;

use super::draw::Picture;
use super::page::Page;
use super::settings::Setting;
use super::view::SaveSlot;
use crate::game::CharacterId;
use crate::geometry::{Point, Polygon, Rect};
use crate::locale::LanguageIndex;
use crate::sim::{Action, Target};

/// What pressing a region means. It also identifies the region from one frame to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Press {
    /// Absorbs the press, so that it does not reach what is behind.
    Nothing,
    /// The scene outside every hotspot. The player walks there.
    Ground,
    /// Moves on from the line that is being said.
    Advance,
    /// The area around a menu or close-up. Pressing it closes that.
    Outside,
    /// Scrolls by most of a page, towards the half of the bar that was pressed.
    ScrollBar,
    /// Closes the report of a problem.
    DismissProblem,
    /// An object, a character or an item of the inventory.
    Target(Target),
    /// A row of the verb menu.
    Verb(Action),
    /// The dialog option at this position among those on offer.
    Choose(usize),
    /// Skips the cutscene.
    Skip,
    /// Makes this character the player.
    Switch(CharacterId),
    /// Turns to the next page of the inventory.
    MoreItems,
    /// Opens a menu.
    Open(Page),
    /// Closes the topmost menu, or leaves the close-up.
    Back,
    NewGame,
    /// Loads the latest save.
    Continue,
    ToTitle,
    Quit,
    Language(LanguageIndex),
    /// A row of the settings menu. Pressing it moves the setting one step up.
    Setting(Setting),
    /// The arrow that moves a setting up (`true`) or down.
    Adjust(Setting, bool),
    Save(SaveSlot),
    Load(SaveSlot),
    /// Asks for a hint: the author's if one applies, and otherwise the solver's.
    Hint,
    /// Turns to the author's hint with this index.
    OtherHint(usize),
    /// Asks for the hint of the solver, which searches the game for a way to win.
    ShowMe,
    /// Says yes to the question that is open.
    Confirm,
}

impl Press {
    /// Whether the keys can move the focus to a region with this press.
    pub(super) fn takes_focus(self) -> bool {
        use Press::*;
        !matches!(
            self,
            Nothing | Ground | Advance | Outside | ScrollBar | DismissProblem | Adjust(..)
        )
    }
}

/// The part of a region's rectangle that can be pressed.
#[derive(Clone, Debug)]
pub(super) enum HitShape {
    /// A polygon, in pixels of the window.
    Polygon(Polygon),
    /// The opaque pixels of the part `from` of a picture, stretched over the rectangle.
    Pixels {
        picture: Rc<Picture>,
        from: Rect,
        is_mirrored: bool,
    },
}

/// A part of the window that can be pressed.
#[derive(Clone, Debug)]
pub(super) struct HitRegion {
    pub rect: Rect,
    /// The rectangle that drawing was clipped to when it was added. What lies outside cannot be
    /// pressed.
    pub clip: Rect,
    /// `None` if the whole rectangle can be pressed.
    pub shape: Option<HitShape>,
    pub press: Press,
}

impl HitRegion {
    /// Whether a press at `point` hits this region.
    pub fn contains(&self, point: Point) -> bool {
        self.rect.contains(point)
            && self.clip.contains(point)
            && match &self.shape {
                None => true,
                Some(HitShape::Polygon(polygon)) => polygon.contains(point),
                Some(HitShape::Pixels {
                    picture,
                    from,
                    is_mirrored,
                }) => {
                    let across = (point.x - self.rect.x) / self.rect.w;
                    let x = from.x + from.w * if *is_mirrored { 1.0 - across } else { across };
                    let y = from.y + from.h * (point.y - self.rect.y) / self.rect.h;
                    picture
                        .pixels
                        .get_pixel_checked(x as u32, y as u32)
                        .is_some_and(|pixel| pixel[3] > 64)
                }
            }
    }
}

/// Identifies a scrollable area from one frame to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum ScrollId {
    /// The spoken line with this serial number.
    Speech(u64),
    /// The dialog options.
    Options,
    /// The verb menu.
    Verbs,
    Page(Page),
}

/// The area that the wheel and the keys scroll in a frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct ScrollArea {
    pub id: ScrollId,
    /// The part of the window that its content is seen through.
    pub rect: Rect,
    /// How far it can scroll: the height of its content less that of `rect`.
    pub max_offset: f32,
}

/// Which way to go through the regions, in the order that they were drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FocusOrder {
    Forwards,
    Backwards,
}

/// Returns the focusable region that follows `from` in `order`, wrapping round. If `from` is not
/// among `regions`, returns the first in that order.
pub(super) fn next_in_order(
    regions: &[HitRegion],
    from: Option<Press>,
    order: FocusOrder,
) -> Option<Press> {
    let mut stops: Vec<Press> = regions
        .iter()
        .map(|region| region.press)
        .filter(|press| press.takes_focus())
        .collect();
    if order == FocusOrder::Backwards {
        stops.reverse();
    }
    let after = stops
        .iter()
        .position(|&press| Some(press) == from)
        .map_or(0, |at| at + 1);
    stops.get(after).or(stops.first()).copied()
}

/// Returns the nearest focusable region in `direction` from `from`. If there is none, it wraps
/// round to the furthest the other way. Distance to the side counts double.
pub(super) fn nearest_in_direction(
    regions: &[HitRegion],
    from: Option<Press>,
    direction: Point,
) -> Option<Press> {
    let Some(start) = regions.iter().find(|region| Some(region.press) == from) else {
        return next_in_order(regions, None, FocusOrder::Forwards);
    };
    let cost = |region: &HitRegion| {
        let offset = region.rect.centre() - start.rect.centre();
        let (along, across) = (
            offset.x * direction.x + offset.y * direction.y,
            offset.x * direction.y - offset.y * direction.x,
        );
        (along < 1.0, along + 2.0 * across.abs())
    };
    let others = regions
        .iter()
        .filter(|region| region.press.takes_focus() && region.press != start.press);
    let costs = others.map(|region| (cost(region), region.press));
    costs
        .min_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))
        .map(|(_, press)| press)
        .or(from)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns a small region at each `(press, x, y)`.
    fn regions(places: &[(Press, f32, f32)]) -> Vec<HitRegion> {
        let region = |&(press, x, y)| {
            let rect = Rect::new(x, y, 10.0, 10.0);
            HitRegion {
                rect,
                clip: rect,
                shape: None,
                press,
            }
        };
        places.iter().map(region).collect()
    }

    #[test]
    fn an_arrow_key_prefers_what_is_in_line_and_wraps_round() {
        let [left, right, off_line] = [0, 1, 2].map(Press::Choose);
        let regions = regions(&[
            (left, 0.0, 0.0),
            (Press::Ground, 20.0, 0.0),
            (off_line, 40.0, 40.0),
            (right, 100.0, 0.0),
        ]);
        let rightwards = |from| nearest_in_direction(&regions, from, Point::new(1.0, 0.0));
        assert_eq!(rightwards(Some(left)), Some(right));
        assert_eq!(rightwards(Some(right)), Some(left));
        assert_eq!(rightwards(None), Some(left));
    }

    #[test]
    fn tab_skips_what_takes_no_focus_and_wraps_round() {
        let [first, second, last] = [0, 1, 2].map(Press::Choose);
        let regions =
            regions(&[first, Press::ScrollBar, second, last].map(|press| (press, 0.0, 0.0)));
        let next = |from, order| next_in_order(&regions, Some(from), order);
        assert_eq!(next(first, FocusOrder::Forwards), Some(second));
        assert_eq!(next(last, FocusOrder::Forwards), Some(first));
        assert_eq!(next(first, FocusOrder::Backwards), Some(last));
    }
}
