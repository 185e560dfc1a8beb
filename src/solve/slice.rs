//! The part of a game that can affect a goal: which facts, and which steps of its scripts.

#![deny(clippy::wildcard_enum_match_arm)]

use foldhash::HashSet;

use super::goal::Goal;
use super::shape::{extent, way_out};
use crate::game::{Game, Handlers, Id, Op, ScriptId, Trigger};
use crate::sim::{Fact, Target};

#[derive(Clone)]
pub(super) struct Slice<'g> {
    pub game: &'g Game,
    pub goal: Goal,
    pub facts: HashSet<Fact>,
    /// By script and position. Empty for a script that does not matter at all.
    steps: Vec<Vec<bool>>,
    /// Whether small talk matters too, since sitting through it takes steps.
    counts_steps: bool,
    /// The facts that have come to matter since their writers were last looked at.
    new: Vec<Fact>,
}

/// What matters of a dialog's options, by their positions.
#[derive(Default)]
pub(super) struct Menu {
    /// Those that change something, or leave.
    pub useful: Vec<usize>,
    /// Those that do nothing but keep the dialog from ending. A `once` that does nothing is in
    /// neither list: it can be used up at any time, so it might as well have been.
    pub idle: Vec<usize>,
    pub is_always_open: bool,
    pub way_out: Option<usize>,
}

impl<'g> Slice<'g> {
    pub fn new(game: &'g Game, goal: Goal, counts_steps: bool) -> Self {
        let steps = vec![Vec::new(); game.scripts.count()];
        let mut slice = Self {
            game,
            goal,
            facts: HashSet::default(),
            steps,
            counts_steps,
            new: Vec::new(),
        };

        slice.add([Fact::Closeup, Fact::Player]);
        slice.add(
            game.players()
                .iter()
                .flat_map(|&who| [Fact::Location(who), Fact::Party(who)]),
        );
        match goal {
            Goal::Clamp(var) | Goal::EndlessClamp(var) => slice.add([Fact::Var(var)]),
            Goal::Sight(target) => slice.add_target(target),
            Goal::Hint(hint) => game.hints[hint]
                .condition
                .iter()
                .for_each(|condition| slice.add(condition.reads(game))),
            Goal::Ending | Goal::Step(..) => {}
        }

        let mut writers: foldhash::HashMap<Fact, Vec<ScriptId>> = Default::default();
        let mut callers = vec![Vec::new(); game.scripts.count()];
        for (id, script) in game.scripts.iter() {
            for step in &script.steps {
                // Every script is looked at once anyway, with the facts that matter from the start.
                let written = step.op.writes(game).into_iter();
                for fact in written.filter(|fact| !slice.facts.contains(fact)) {
                    writers.entry(fact).or_default().push(id);
                }
                if let Op::Call(callee) = step.op {
                    callers[callee.index()].push(id);
                }
            }
        }
        let triggers = triggers(game);
        let mut due: Vec<ScriptId> = game.scripts.ids().collect();
        while let Some(script) = due.pop() {
            let mattered = slice.has_script(script);
            slice.mark(script);
            if slice.has_script(script) && !mattered {
                due.extend(&callers[script.index()]);
                triggers[script.index()]
                    .into_iter()
                    .for_each(|(target, trigger)| slice.add_trigger(target, trigger));
            }
            due.extend(
                slice
                    .new
                    .drain(..)
                    .filter_map(|fact| writers.remove(&fact))
                    .flatten(),
            );
        }
        slice
    }

    /// Whether ambient scripts test more than one condition on the way to the goal. They rest while
    /// a handler changes the story, so the tests may be made at different times.
    pub fn straddles_handlers(&self) -> bool {
        let mut due: Vec<ScriptId> = self
            .game
            .rooms
            .values()
            .flat_map(|room| room.ambient.clone())
            .collect();
        let (mut seen, mut tests) = (HashSet::default(), 0);
        while let Some(script) = due.pop() {
            let steps = self.game.scripts[script]
                .steps
                .iter()
                .enumerate()
                .filter(|&(at, _)| self.has_step(script, at));
            for (_, step) in steps {
                tests += usize::from(matches!(step.op, Op::Unless(..)));
                due.extend(step.op.callee().filter(|&callee| seen.insert(callee)));
            }
        }
        tests > 1
    }

    pub fn has_script(&self, script: ScriptId) -> bool {
        !self.steps[script.index()].is_empty()
    }

    pub fn has_step(&self, script: ScriptId, at: usize) -> bool {
        self.steps[script.index()].get(at) == Some(&true)
    }

    fn has_any(&self, script: ScriptId, range: std::ops::Range<usize>) -> bool {
        self.steps[script.index()]
            .get(range)
            .is_some_and(|steps| steps.contains(&true))
    }

    /// For the dialog at `at`.
    pub fn menu(&self, script: ScriptId, at: usize) -> Menu {
        let steps = &self.game.scripts[script].steps;
        let Op::Dialog { choices, after, .. } = &steps[at].op else {
            return Menu::default();
        };
        let mut menu = Menu {
            way_out: way_out(steps, choices, *after),
            ..Menu::default()
        };
        for (position, choice) in choices.iter().enumerate() {
            let end = choices.get(position + 1).map_or(*after, |next| next.body);
            menu.is_always_open |= choice.once.is_none() && choice.condition.is_none();
            if self.has_any(script, choice.body..end) {
                menu.useful.push(position);
            } else if choice.once.is_none() || self.counts_steps {
                menu.idle.push(position);
            }
        }
        menu
    }

    /// Goes backwards, so that what a branch holds is decided before the branch is.
    fn mark(&mut self, script: ScriptId) {
        let game = self.game;
        let steps = &game.scripts[script].steps;
        let mut at = steps.len();
        while let Some(before) = at.checked_sub(1) {
            at = before;
            let op = &steps[at].op;
            let matters = match op {
                _ if self.goal == Goal::Step(script, at) => true,
                Op::End => !matches!(self.goal, Goal::EndlessClamp(_)),
                Op::Call(callee) => self.has_script(*callee),
                Op::Unless(..) | Op::Once(..) | Op::Pick(..) => {
                    self.has_any(script, at + 1..extent(steps, at))
                }
                Op::Dialog { choices, after, .. } => {
                    let ends = way_out(steps, choices, *after).is_some()
                        || choices.iter().all(|choice| choice.once.is_some());
                    self.counts_steps || !ends || self.has_any(script, at + 1..*after)
                }
                Op::Set(..)
                | Op::Give(..)
                | Op::Drop(_)
                | Op::Show(..)
                | Op::Go(..)
                | Op::Put(..)
                | Op::PlayAs(_)
                | Op::Join(..)
                | Op::View(_)
                | Op::Jump(_)
                | Op::OpenDialog(_)
                | Op::Cutscene(_)
                | Op::Cue { .. }
                | Op::Await => op.writes(game).iter().any(|fact| self.facts.contains(fact)),
            };
            if !matters {
                continue;
            }
            let marks = &mut self.steps[script.index()];
            marks.resize(steps.len(), false);
            let is_new = !std::mem::replace(&mut marks[at], true);
            let Op::Dialog { choices, after, .. } = op else {
                self.add(op.reads(game));
                continue;
            };
            if is_new {
                // Its opening and its `leave`s now matter, and so do the branches that hold those.
                marks[at - 1] = true;
                (at..*after).for_each(|inner| {
                    marks[inner] |= matches!(steps[inner].op, Op::Jump(to) if to == *after)
                });
                at = *after;
            } else {
                let menu = self.menu(script, at);
                let idle = menu.idle.iter().filter(|_| !menu.is_always_open);
                for &position in menu.useful.iter().chain(idle) {
                    self.add(choices[position].reads(game));
                }
            }
        }
    }

    fn add(&mut self, facts: impl IntoIterator<Item = Fact>) {
        let new = facts.into_iter().filter(|&fact| self.facts.insert(fact));
        self.new.extend(new);
    }

    /// What decides whether `target` is there.
    fn add_target(&mut self, target: Target) {
        let game = self.game;
        match target {
            Target::Item(item) => self.add([Fact::Holder(item)]),
            Target::Object(object) => {
                self.add([Fact::Hidden(object)]);
                self.add(game.objects[object].character.map(Fact::Location));
            }
            Target::Character(who) => {
                self.add([Fact::Location(who)]);
                self.add(
                    game.objects
                        .iter()
                        .filter(|(_, object)| object.character == Some(who))
                        .map(|(id, _)| Fact::Hidden(id)),
                );
            }
        }
    }

    /// What decides whether a handler can be set off. One with no target is a default.
    fn add_trigger(&mut self, target: Option<Target>, trigger: Trigger) {
        let game = self.game;
        match target {
            Some(target) => self.add_target(target),
            None => targets(game).for_each(|(target, _)| self.add_target(target)),
        }
        match trigger {
            Trigger::Verb(_) => {}
            Trigger::Item(item) => self.add([Fact::Holder(item)]),
            Trigger::AnyItem => self.add(game.items.ids().map(Fact::Holder)),
        }
    }
}

fn targets(game: &Game) -> impl Iterator<Item = (Target, &Handlers)> {
    let objects = game
        .objects
        .iter()
        .map(|(id, object)| (Target::Object(id), &object.handlers));
    let people = game
        .characters
        .iter()
        .map(|(id, who)| (Target::Character(id), &who.handlers));
    let items = game
        .items
        .iter()
        .map(|(id, item)| (Target::Item(id), &item.handlers));
    objects.chain(people).chain(items)
}

/// By script, what it is the handler of.
fn triggers(game: &Game) -> Vec<Option<(Option<Target>, Trigger)>> {
    let mut triggers = vec![None; game.scripts.count()];
    let owners = targets(game).map(|(target, handlers)| (Some(target), handlers));
    for (target, handlers) in owners.chain([(None, &game.defaults)]) {
        for &(trigger, script) in &handlers.0 {
            triggers[script.index()] = Some((target, trigger));
        }
    }
    triggers
}
