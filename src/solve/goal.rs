//! What a search is for.

use crate::game::{Game, Id, LineRef, ScriptId, VarId};
use crate::sim::{Facts, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    Ending,
    /// A script comes to this step.
    Step(ScriptId, usize),
    /// The variable is set to a number outside its range.
    Clamp(VarId),
    /// The same if endings did not stop the game, which is quicker to rule out.
    EndlessClamp(VarId),
    /// The player has it in view. An object may be a label.
    Sight(Target),
    /// The author's hint at this position is on offer.
    Hint(usize),
}

/// By line, what has to happen for it to be shown. Nothing has to for the title, or for the names
/// of verbs, rooms and characters, which menus and the history can show.
pub(super) fn of_lines(game: &Game) -> Vec<Option<Goal>> {
    let mut goals = vec![None; game.lines.count()];
    let mut set = |line: LineRef, goal: Goal| goals[line.index()] = Some(goal);
    for (id, script) in game.scripts.iter() {
        for (at, step) in script.steps.iter().enumerate() {
            if let Some(line) = step.op.speech() {
                set(line, Goal::Step(id, at));
            }
        }
    }
    let objects = game.objects.ids().map(Target::Object);
    for target in objects.chain(game.items.ids().map(Target::Item)) {
        line_of(game, target)
            .into_iter()
            .for_each(|line| set(line, Goal::Sight(target)));
    }
    game.hints
        .iter()
        .enumerate()
        .for_each(|(position, hint)| set(hint.line, Goal::Hint(position)));
    goals
}

/// The name or label that comes with the sight of `target`.
pub(super) fn line_of(game: &Game, target: Target) -> Option<LineRef> {
    match target {
        Target::Object(id) => game.objects[id]
            .name
            .or(game.objects[id].label.as_ref().map(|label| label.line)),
        Target::Item(item) => Some(game.items[item].name),
        Target::Character(who) => Some(game.characters[who].name),
    }
}

pub(super) fn is_in_sight(game: &Game, facts: &impl Facts, target: Target) -> bool {
    let Target::Object(id) = target else {
        return facts.offers_target(game, target);
    };
    let object = &game.objects[id];
    object.room == facts.view()
        && object.character.map_or_else(
            || facts.is_shown(id),
            |who| facts.offers_target(game, Target::Character(who)),
        )
}
