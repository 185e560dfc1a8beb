//! What a plain click or tap does to an object, character or item. The HUD shows it as an icon, and
//! a press carries it out.

use super::view::View;
use crate::game::VerbId;
use crate::sim::{Facts, Target};

/// What a primary press does to a target when the player holds no item.
pub(super) enum DefaultAction {
    /// Uses this verb at once.
    Verb(VerbId),
    /// Opens the verb menu, since the target answers several verbs or one of the game's own.
    ListVerbs,
}

/// Returns what a primary press does to `target`. One that answers no verb is looked at.
pub(super) fn default_action(view: &View<'_>, target: Target) -> DefaultAction {
    match target.verbs(view.game(), view.state.story.view())[..] {
        [] => DefaultAction::Verb(VerbId::LOOK),
        [verb] if verb <= VerbId::TALK => DefaultAction::Verb(verb),
        _ => DefaultAction::ListVerbs,
    }
}
