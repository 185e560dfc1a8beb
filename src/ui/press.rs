//! What happens when a region of the frame, such as a button or a thing in the scene, is pressed.
//! It is the same for mouse, finger, key and gamepad.
//!
//! A *target* is an object, character or item that the player can act on. The *held item* is one
//! that they have taken from the inventory to use on something.

use super::default_action::{DefaultAction, default_action};
use super::notice::Notice;
use super::page::Page;
use super::region::{Press, ScrollId};
use super::request::Request;
use super::scene;
use super::settings::Setting;
use super::state::{Device, Ui};
use super::view::{SaveSlot, SlotState, View};
use crate::game::VerbId;
use crate::geometry::Point;
use crate::sim::{Action, Command, Target};

/// How a region was pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PressKind {
    /// With the left button, a tap or the confirm key.
    Primary,
    /// With the right button, a long press or the look key.
    Look,
}

impl Ui {
    /// Carries out `press`, if there is one, as made at the point `at` of the window.
    pub(super) fn press(
        &mut self,
        view: &View<'_>,
        press: Option<Press>,
        at: Point,
        kind: PressKind,
    ) -> Vec<Request> {
        press
            .and_then(|press| self.handle_press(view, press, at, kind))
            .into_iter()
            .collect()
    }

    /// Updates the interface for `press`, and returns what it asks of the game, if anything.
    fn handle_press(
        &mut self,
        view: &View<'_>,
        press: Press,
        at: Point,
        kind: PressKind,
    ) -> Option<Request> {
        let play = |command: Command| Some(Request::Play(command));
        let room_point = scene::to_room(view.game(), view.state, self.screen, at);
        match press {
            // With the debugging overlay on, a click copies its position for the author to paste.
            Press::Ground | Press::Target(Target::Object(_) | Target::Character(_))
                if self.shows_overlay
                    && self.device == Device::Mouse
                    && kind == PressKind::Primary =>
            {
                let text = format!("[{}, {}]", room_point.x.round(), room_point.y.round());
                self.notices.flash(Notice::Literal(text.clone()));
                return Some(Request::Copy(text));
            }
            Press::Nothing => {}
            // A press on the ground first puts the held item back.
            Press::Ground if self.held_item.take().is_some() || kind == PressKind::Look => {}
            Press::Ground => return play(Command::Walk(room_point)),
            Press::Advance => {
                let serial = view.state.main.speech.as_ref()?.serial;
                // A line that is too long for the screen is shown to its end first.
                let page = self
                    .scroll_area
                    .filter(|scroll_area| scroll_area.id == ScrollId::Speech(serial));
                if !page.is_some_and(|scroll_area| self.scroll(scroll_area.rect.h * 0.8)) {
                    return play(Command::LineDone(serial));
                }
            }
            // The title and end screens have nothing behind them to go back to.
            Press::Outside | Press::Back if self.page().is_some() => {
                if let Some((_, focus)) = self
                    .pages
                    .pop_if(|(page, _)| !matches!(page, Page::Title | Page::End))
                {
                    self.focus = focus;
                }
            }
            Press::Outside | Press::Back => {
                if self.verb_menu.take().is_none()
                    && (self.held_item.take().is_none() || press == Press::Back)
                {
                    return play(Command::Close);
                }
            }
            Press::ScrollBar => {
                let scroll_area = self.scroll_area?;
                self.scroll(
                    (at.y - scroll_area.rect.centre().y).signum() * scroll_area.rect.h * 0.8,
                );
            }
            Press::DismissProblem => self.notices.dismiss(),
            Press::Target(target) => {
                return self.press_target(view, target, at, kind).map(Request::Play);
            }
            Press::Verb(action) => {
                self.verb_menu = None;
                self.focus = Some(Press::Target(action.target));
                return play(Command::Act(action));
            }
            Press::Choose(position) => {
                self.scroll_offsets.remove(&ScrollId::Options);
                self.focus = None;
                return play(Command::Choose(position));
            }
            Press::Skip => return play(Command::Skip),
            Press::Switch(character) => return play(Command::Switch(character)),
            Press::MoreItems => self.inventory_page = self.inventory_page.wrapping_add(1),
            Press::Open(page) => self.open(page),
            Press::Hint => match view.hints().next() {
                Some(hint) => self.show(Some(Page::Hint(hint))),
                None if view.has_guide() => {
                    return self.handle_press(view, Press::ShowMe, at, kind);
                }
                None => self.show(Some(Page::NoHint(false))),
            },
            Press::OtherHint(hint) => self.show(Some(Page::Hint(hint))),
            Press::ShowMe => {
                self.show(None);
                return Some(Request::Hint);
            }
            Press::NewGame if matches!(view.slot(SaveSlot::AUTO), SlotState::Saved { .. }) => {
                self.open(Page::StartOver)
            }
            Press::NewGame => return Some(Request::NewGame),
            Press::Continue => return Some(Request::Continue),
            Press::ToTitle => return Some(Request::ToTitle),
            Press::Quit => return Some(Request::Quit),
            Press::Language(language) => return Some(Request::Language(language)),
            Press::Setting(setting) => return Some(adjustment_request(view, setting, true)),
            Press::Adjust(setting, up) => return Some(adjustment_request(view, setting, up)),
            Press::Save(slot) if matches!(view.slot(slot), SlotState::Saved { .. }) => {
                self.open(Page::Overwrite(slot))
            }
            Press::Save(slot) => return Some(Request::Save(slot)),
            Press::Load(slot) => return Some(Request::Load(slot)),
            Press::Confirm => {
                return match self
                    .pages
                    .pop_if(|(page, _)| matches!(page, Page::Overwrite(_) | Page::StartOver))?
                {
                    (Page::Overwrite(slot), _) => Some(Request::Save(slot)),
                    _ => Some(Request::NewGame),
                };
            }
        }
        None
    }

    /// Handles a press on an object, character or item. Returns `None` if that only makes an item
    /// the held one, or opens the verb menu.
    fn press_target(
        &mut self,
        view: &View<'_>,
        target: Target,
        at: Point,
        kind: PressKind,
    ) -> Option<Command> {
        let action = match (kind, self.held_item.take(), target) {
            (PressKind::Look, ..) => Action::new(VerbId::LOOK, target),
            (_, Some(item), _) if Target::Item(item) != target => Action::using(item, target),
            (_, None, Target::Item(item)) => {
                self.held_item = Some(item);
                return None;
            }
            _ => match default_action(view, target) {
                DefaultAction::Verb(verb) => Action::new(verb, target),
                DefaultAction::ListVerbs => {
                    self.verb_menu = Some((target, at));
                    return None;
                }
            },
        };
        // A second press on the exit that the player is walking to leaves at once.
        Some(
            if target.is_exit(view.game()) && view.state.approach == Some(action) {
                Command::Finish
            } else {
                Command::Act(action)
            },
        )
    }
}

/// Returns the request that moves `setting` one step up or down.
fn adjustment_request(view: &View<'_>, setting: Setting, up: bool) -> Request {
    let languages = view.project.languages();
    let is_offered = |language: &_| match setting {
        Setting::VoiceLanguage => view.voices.contains(language),
        _ => *language != view.language,
    };
    let offered: Vec<&str> = languages
        .indices()
        .filter(is_offered)
        .map(|index| languages[index].id.as_str())
        .collect();
    let mut settings = view.settings.clone();
    settings.adjust(setting, up, &offered);
    Request::Settings(Box::new(settings))
}
