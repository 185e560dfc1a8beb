//! The parts of a frame that can be pressed, and how the keys move among them.

use std::rc::Rc;

use super::menu::Page;
use super::settings::Setting;
use super::{Picture, Slot};
use crate::game::CharacterId;
use crate::geometry::{Point, Polygon, Rect};
use crate::locale::LanguageIndex;
use crate::sim::{Action, Target};

/// What a region stands for. It also names the region from one frame to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Press {
    /// Takes the press and does nothing.
    Nothing,
    Ground,
    /// Moves on from the line that is being said.
    Advance,
    /// Closes what is open, from outside it.
    Outside,
    ScrollBar,
    DismissProblem,
    Target(Target),
    Verb(Action),
    Choose(usize),
    Skip,
    Switch(CharacterId),
    /// Turns to the next page of the inventory.
    MoreItems,
    Open(Page),
    Back,
    NewGame,
    Continue,
    ToTitle,
    Quit,
    Language(LanguageIndex),
    Setting(Setting),
    /// The arrow that turns a setting down, or up.
    Adjust(Setting, bool),
    Save(Slot),
    Load(Slot),
    /// Asks for a hint.
    Hint,
    /// Turns to the author's hint at this position.
    OtherHint(usize),
    /// Has the solver point the way.
    ShowMe,
    /// Says yes to the question that is open.
    Confirm,
}

impl Press {
    /// Whether the keys stop at it.
    pub(super) fn takes_focus(self) -> bool {
        use Press::*;
        !matches!(
            self,
            Nothing | Ground | Advance | Outside | ScrollBar | DismissProblem | Adjust(..)
        )
    }
}

/// The part of a region's rectangle that counts.
#[derive(Clone, Debug)]
pub(super) enum HitShape {
    /// In pixels of the window.
    Polygon(Polygon),
    /// The opaque pixels of part of a picture.
    Pixels {
        picture: Rc<Picture>,
        from: Rect,
        is_mirrored: bool,
    },
}

#[derive(Clone, Debug)]
pub(super) struct HitRegion {
    pub rect: Rect,
    pub clip: Rect,
    pub shape: Option<HitShape>,
    pub press: Press,
}

impl HitRegion {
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

/// Names something that scrolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum ScrollId {
    Speech(u64),
    Options,
    Verbs,
    Page(Page),
}

/// What the wheel and the keys scroll in this frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct ScrollArea {
    pub id: ScrollId,
    pub rect: Rect,
    /// How far it can go.
    pub max_offset: f32,
}

/// The region after `from` in the order of drawing, or the one before.
pub(super) fn next_in_order(
    regions: &[HitRegion],
    from: Option<Press>,
    forwards: bool,
) -> Option<Press> {
    let mut stops: Vec<Press> = regions
        .iter()
        .map(|region| region.press)
        .filter(|press| press.takes_focus())
        .collect();
    if !forwards {
        stops.reverse();
    }
    let after = stops
        .iter()
        .position(|&press| Some(press) == from)
        .map_or(0, |at| at + 1);
    stops.get(after).or(stops.first()).copied()
}

/// The nearest region in `direction` from `from`, or else the furthest the other way.
pub(super) fn nearest_in_direction(
    regions: &[HitRegion],
    from: Option<Press>,
    direction: Point,
) -> Option<Press> {
    let Some(start) = regions.iter().find(|region| Some(region.press) == from) else {
        return next_in_order(regions, None, true);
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
