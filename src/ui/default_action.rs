//! What a plain click or tap does to an object, character or item. The name tag under the pointer
//! shows it as an icon, and a press carries it out.
//!
//! A *target* is an object, character or item that the player can act on. A *primary press* is a
//! left click, a tap or the confirm key.

use super::view::View;
use crate::game::VerbId;
use crate::sim::{Facts, Target};

/// What a primary press does to a target when the player holds no item.
pub(super) enum DefaultAction {
    /// Uses this verb at once.
    Verb(VerbId),
    /// Opens the verb menu, since the target offers several verbs besides look, or one that the
    /// game has defined itself.
    ListVerbs,
}

/// Returns what a primary press does to `target`. One that offers no other verb is looked at.
pub(super) fn default_action(view: &View<'_>, target: Target) -> DefaultAction {
    match target.verbs(view.game(), view.state.story.view())[..] {
        [] => DefaultAction::Verb(VerbId::LOOK),
        [verb] if verb <= VerbId::TALK => DefaultAction::Verb(verb),
        _ => DefaultAction::ListVerbs,
    }
}
