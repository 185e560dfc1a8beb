//! What a player can try, and where.

use super::goal::Goal;
use super::slice::Slice;
use crate::game::{CharacterId, Game, ItemId, RoomId, ScriptId, Trigger, VerbId};
use crate::sim::{Action, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    /// With its handler.
    Act(Action, ScriptId),
    /// By position among all the dialog's options, open or not.
    Choose(usize),
    Switch(CharacterId),
    Close,
    /// Lets a script that was caught halfway run on.
    Resume,
    /// Waits for an ambient script.
    Wait(ScriptId),
    /// Notices something, which is a goal and changes nothing.
    See(Target),
    /// Asks for a hint, likewise.
    Ask(usize),
}

/// Where a list of moves can be tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Site {
    /// A room with no close-up over it, or a close-up.
    View(CharacterId, RoomId),
    /// The room's ambient scripts also run behind a close-up.
    Behind(CharacterId, RoomId),
    /// Any room with no close-up over it.
    Outside(CharacterId),
    Anywhere(CharacterId),
    /// The moves of a view that pass a pooled item to another of the team.
    Sharing(CharacterId, RoomId),
    /// A script that waits for the player.
    Talk(i32),
}

/// What a player can do to `target` that a script answers, by a verb or with one of `items`.
pub(super) fn on_target(
    game: &Game,
    view: RoomId,
    target: Target,
    items: impl Iterator<Item = ItemId>,
) -> impl Iterator<Item = (Action, ScriptId)> {
    let verbs = [VerbId::LOOK].into_iter().chain(target.verbs(game, view));
    let uses = items
        .filter(move |&item| target != Target::Item(item))
        .map(move |item| Action::using(item, target));
    let actions = verbs.map(move |verb| Action::new(verb, target)).chain(uses);
    actions.filter_map(move |action| Some((action, action.handler(game, view)?)))
}

/// The moves at `site` that can matter, unless that is a dialog.
pub(super) fn at_site(slice: &Slice<'_>, site: Site) -> Vec<Move> {
    let game = slice.game;
    let sight = |is_here: &dyn Fn(Target) -> bool| match slice.goal {
        Goal::Sight(target) if is_here(target) => Some(Move::See(target)),
        _ => None,
    };
    let waits = |room: RoomId| {
        game.rooms[room]
            .ambient
            .iter()
            .filter(|&&script| slice.has_script(script))
            .map(|&script| Move::Wait(script))
    };
    match site {
        Site::View(_, view) | Site::Sharing(_, view) => {
            let room = &game.rooms[view];
            let things = room
                .objects
                .iter()
                .filter(|&&id| game.objects[id].character.is_none())
                .map(|&id| Target::Object(id));
            let people = game
                .characters
                .ids()
                .filter(|&who| game.characters[who].roams || game.object_of(view, who).is_some());
            let mut moves = acts(slice, view, things.chain(people.map(Target::Character)));
            moves.extend(sight(
                &|target| matches!(target, Target::Object(id) if game.objects[id].room == view),
            ));
            if room.is_closeup {
                moves.extend(waits(view).chain([Move::Close]));
            }
            moves
        }
        Site::Behind(_, room) => waits(room).collect(),
        Site::Outside(player) => {
            let others = game
                .players()
                .iter()
                .copied()
                .filter(|&other| other != player);
            others.map(Move::Switch).collect()
        }
        Site::Anywhere(_) => {
            let mut moves = acts(slice, game.start_room, game.items.ids().map(Target::Item));
            moves.extend(sight(&|target| matches!(target, Target::Item(_))));
            if let Goal::Hint(hint) = slice.goal {
                moves.push(Move::Ask(hint));
            }
            moves
        }
        Site::Talk(_) => Vec::new(),
    }
}

fn acts(slice: &Slice<'_>, view: RoomId, targets: impl Iterator<Item = Target>) -> Vec<Move> {
    let game = slice.game;
    let of_target = |target: Target| {
        let mut items = Vec::new();
        for &(trigger, script) in target
            .handlers(game, view)
            .chain([&game.defaults])
            .flat_map(|handlers| &handlers.0)
        {
            match trigger {
                _ if !slice.has_script(script) => {}
                Trigger::Item(item) => items.push(item),
                Trigger::AnyItem => items.extend(game.items.ids()),
                Trigger::Verb(_) => {}
            }
        }
        items.sort();
        items.dedup();
        on_target(game, view, target, items.into_iter())
    };
    let answered = targets
        .flat_map(of_target)
        .filter(|&(_, script)| slice.has_script(script));
    answered
        .map(|(action, script)| Move::Act(action, script))
        .collect()
}
