//! Runs one move on the real interpreter with only some facts known, to learn what it reads next
//! or what it comes to.

use std::cell::{Cell, RefCell};

use super::goal::{Goal, is_in_sight};
use super::moves::Move;
use super::pool::Pool;
use super::slice::Slice;
use super::slots::{CLOSEUP, PLAYER, Slot, Slots, TALK, Talk, Values, find};
use crate::game::{CharacterId, Op};
use crate::sim::{CallStack, Fact, Facts, NONE, Pause, Target, value_of};

/// A dialog that the player cannot simply leave is part of the move that opened it, if it has no
/// more useful options than this, and for this many choices.
const MOST_OPTIONS: usize = 4;
const MOST_PICKS: usize = 5;

/// What a move needs to be told before it can go on.
#[derive(Clone, Copy, Debug)]
pub(super) enum Question {
    Read(Slot),
    /// Which of this many ways is taken, by the player or by chance.
    Pick(i32),
}

/// What a move does.
#[derive(Default)]
pub(super) struct Effect {
    /// Without the values that it read and left as they were. Every slot of the position that is
    /// here has been read.
    pub writes: Values,
    pub wins: bool,
    /// The options that were chosen on the way, by their positions in their dialogs.
    pub options: Vec<usize>,
    /// Whether it picked who holds an item of the pool.
    pub borrows: bool,
}

pub(super) struct Trial<'a, 'g> {
    slice: &'a Slice<'g>,
    pool: Option<&'a Pool>,
    slots: &'a mut Slots,
    reads: &'a [(Slot, i32)],
    picks: &'a [i32],
    picked: Cell<usize>,
    /// The holders that were picked.
    borrowed: RefCell<Values>,
    effect: Effect,
    /// The first question that had no answer. Whatever happens after that is void.
    missing: Cell<Option<Question>>,
}

impl Facts for Trial<'_, '_> {
    fn get(&self, fact: Fact) -> i32 {
        debug_assert!(
            self.slots.of(fact).is_some() || self.missing.get().is_some(),
            "{fact:?} is not in the slice"
        );
        let Some(slot) = self.slots.of(fact) else {
            return 0;
        };
        let value = self.read(slot);
        let Some(team) = self
            .sharers(fact, value)
            .filter(|_| find(&self.effect.writes, slot).is_none())
        else {
            return value;
        };
        let mut borrowed = self.borrowed.borrow_mut();
        find(&borrowed, slot).unwrap_or_else(|| {
            let holder = value_of(Some(team[self.pick(team.len())]));
            borrowed.push((slot, holder));
            holder
        })
    }

    fn set(&mut self, fact: Fact, value: i32) {
        self.slots
            .of(fact)
            .into_iter()
            .for_each(|slot| self.write(slot, value));
    }
}

impl<'a, 'g> Trial<'a, 'g> {
    /// `Ok(None)` if the move cannot be made, or changes nothing.
    pub fn run(
        slice: &'a Slice<'g>,
        pool: Option<&'a Pool>,
        slots: &'a mut Slots,
        of: Move,
        reads: &'a [(Slot, i32)],
        picks: &'a [i32],
    ) -> Result<Option<Effect>, Question> {
        let mut trial = Self {
            slice,
            pool,
            slots,
            reads,
            picks,
            picked: Cell::new(0),
            borrowed: RefCell::default(),
            effect: Effect::default(),
            missing: Cell::new(None),
        };
        let is_made = trial.make(of);
        // In the pool, the first of the team stands for any.
        for at in 0..trial.effect.writes.len() {
            let (slot, value) = trial.effect.writes[at];
            if let Some(team) = slot
                .checked_sub(1)
                .and_then(|fact| trial.sharers(trial.slots.facts()[fact], value))
            {
                trial.effect.writes[at].1 = value_of(Some(team[0]));
            }
        }
        trial.check()?;
        let (is_made, mut effect) = (is_made?, trial.effect);
        effect.borrows = !trial.borrowed.into_inner().is_empty();
        effect.writes.retain(|write| !reads.contains(write));
        Ok(Some(effect).filter(|effect| is_made && (effect.wins || !effect.writes.is_empty())))
    }

    fn read(&self, slot: Slot) -> i32 {
        find(&self.effect.writes, slot)
            .or_else(|| find(self.reads, slot))
            .unwrap_or_else(|| {
                self.ask(Question::Read(slot));
                0
            })
    }

    fn write(&mut self, slot: Slot, value: i32) {
        if slot < self.slots.position {
            self.read(slot);
        }
        self.effect.writes.retain(|&(written, _)| written != slot);
        self.effect.writes.push((slot, value));
    }

    fn ask(&self, question: Question) {
        self.missing.set(self.missing.get().or(Some(question)));
    }

    fn check(&self) -> Result<(), Question> {
        self.missing.get().map_or(Ok(()), Err)
    }

    fn pick(&self, ways: usize) -> usize {
        let pick = self.picks.get(self.picked.replace(self.picked.get() + 1));
        pick.filter(|_| self.missing.get().is_none()).map_or_else(
            || {
                self.ask(Question::Pick(ways as i32));
                0
            },
            |&pick| pick as usize,
        )
    }

    /// The team, if with this value the fact says that one of them holds an item of the pool.
    fn sharers(&self, fact: Fact, value: i32) -> Option<&'a [CharacterId]> {
        let team = &self.pool.filter(|pool| pool.holds(fact, value))?.team;
        team.iter()
            .all(|&who| self.get(Fact::Party(who)) != 0)
            .then_some(team)
    }

    /// False if the move cannot be made.
    fn make(&mut self, of: Move) -> Result<bool, Question> {
        let game = self.slice.game;
        let mut stack = match self.read(TALK) {
            NONE => CallStack::default(),
            talk => self.slots.talk_of(talk).stack.clone(),
        };
        match of {
            Move::Act(action, script) if self.allows(game, action) => {
                stack = CallStack::starting(Some(script))
            }
            Move::Wait(script) => stack = CallStack::starting(Some(script)),
            Move::Choose(position) if self.offers_choice(game, &stack.dialog(game)[position]) => {
                stack.take(self, &stack.dialog(game)[position])
            }
            Move::Switch(other) if self.may_switch_to(other) => self.play_as(other),
            Move::Close => self.write(CLOSEUP, NONE),
            Move::See(target) => self.effect.wins = is_in_sight(game, self, target),
            Move::Ask(hint) => self.effect.wins = self.offers_hint(game, hint),
            Move::Resume => {}
            Move::Act(..) | Move::Choose(_) | Move::Switch(_) => return Ok(false),
        }
        self.play(stack)
    }

    /// Runs the steps of `stack` that matter.
    fn play(&mut self, mut stack: CallStack) -> Result<bool, Question> {
        let (slice, game) = (self.slice, self.slice.game);
        let mut repeated = None;
        while let Some((script, at)) = stack.upcoming().filter(|_| !self.effect.wins) {
            self.check()?;
            if stack.is_choosing {
                let (menu, choices) = (slice.menu(script, at - 1), stack.dialog(game));
                let is_any_open = |among: &[usize]| {
                    among
                        .iter()
                        .any(|&position| self.offers_choice(game, &choices[position]))
                };
                let is_small =
                    menu.useful.len() <= MOST_OPTIONS && self.effect.options.len() < MOST_PICKS;
                if !slice.has_step(script, at - 1) {
                    stack.pass_dialog(game);
                } else if menu.way_out.is_none()
                    && is_small
                    && repeated != Some((script, at))
                    && is_any_open(&menu.useful)
                {
                    let position = menu.useful[self.pick(menu.useful.len())];
                    if !self.offers_choice(game, &choices[position]) {
                        return Ok(false);
                    }
                    repeated = choices[position].once.is_none().then_some((script, at));
                    self.effect.options.push(position);
                    stack.take(self, &choices[position]);
                } else if menu.is_always_open
                    || is_any_open(&menu.useful)
                    || is_any_open(&menu.idle)
                {
                    break;
                } else {
                    stack.pass_dialog(game);
                }
                continue;
            }
            match game.scripts[script].steps.get(at).map(|step| &step.op) {
                _ if slice.goal == Goal::Step(script, at) => self.effect.wins = true,
                Some(Op::End) if slice.goal == Goal::Ending => self.effect.wins = true,
                // On the way to any other goal, an ending is of no use.
                Some(Op::End) if slice.has_step(script, at) => return Ok(false),
                Some(Op::Dialog { after, .. }) if !slice.has_step(script, at) => stack.jump(*after),
                // Either way out of a branch that does not matter comes to the same.
                Some(op) if !slice.has_step(script, at) && !matches!(op, Op::Jump(_)) => {
                    stack.jump(at + 1)
                }
                _ => match stack.step(game, self) {
                    Some(Pause::Pick { starts, .. }) => stack.jump(starts[self.pick(starts.len())]),
                    Some(Pause::Clamped(var)) => {
                        self.effect.wins =
                            [Goal::Clamp(var), Goal::EndlessClamp(var)].contains(&slice.goal)
                    }
                    _ => {}
                },
            }
            // A label can be a caption, which is gone again before the script ends.
            if let Goal::Sight(target @ Target::Object(object)) = slice.goal
                && game.objects[object].label.is_some()
                && slice.has_step(script, at)
            {
                self.effect.wins = is_in_sight(game, self, target);
            }
        }
        if self.effect.wins {
            return Ok(true);
        }
        let talk = match stack.is_choosing {
            true => {
                let setting = [PLAYER, CLOSEUP, self.slots.location(self.player())]
                    .map(|slot| (slot, self.read(slot)))
                    .into();
                self.check()?;
                self.slots.talk(Talk {
                    stack: CallStack::resuming(stack.frames, true),
                    setting,
                    is_raw: false,
                })
            }
            false => NONE,
        };
        self.write(TALK, talk);
        Ok(true)
    }
}
