//! Each move as a decision tree over the facts that it reads, learnt from the real interpreter a
//! branch at a time. It also keeps the search's budget.

use std::rc::Rc;

use foldhash::HashMap;

use super::moment::Moment;
use super::moves::{self, Move, Site};
use super::pool::Pool;
use super::slice::Slice;
use super::slots::{CLOSEUP, PLAYER, Slot, Slots, Talk, Values};
use super::trial::{Effect, Question, Trial};
use crate::sim::{Fact, Facts, NONE};

/// What learning a branch costs, in steps down a tree. It stands for the memory too.
const LEARNING: u64 = 600;

/// A point in a move's tree. The root stands for the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Branch(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct OutcomeId(u32);

#[derive(Clone, Copy, Debug)]
pub(super) enum Next {
    Ask(Question),
    Done(OutcomeId),
    /// The move cannot be made, or changes nothing.
    Idle,
}

/// One way that a move can go.
pub(super) struct Outcome {
    pub root: Branch,
    pub of: Move,
    pub reads: Values,
    pub picks: Vec<i32>,
    pub effect: Effect,
}

struct Node {
    next: Next,
    /// By answer, in order.
    children: Vec<(i32, Branch)>,
    /// The branch above and its answer, or else the move and its site.
    above: Result<(Branch, i32), (Move, Site)>,
}

pub(super) struct Model<'g> {
    pub slice: Slice<'g>,
    pub slots: Slots,
    pub pool: Option<Pool>,
    nodes: Vec<Node>,
    outcomes: Vec<Outcome>,
    moves: HashMap<Site, Rc<[Branch]>>,
    /// Work is counted and not timed, so that a game gets the same answer on every computer.
    pub work: u64,
    pub limit: u64,
}

impl std::ops::Index<OutcomeId> for Model<'_> {
    type Output = Outcome;

    fn index(&self, id: OutcomeId) -> &Outcome {
        &self.outcomes[id.0 as usize]
    }
}

impl<'g> Model<'g> {
    pub fn new(slice: Slice<'g>, limit: u64) -> Self {
        let work = 10
            * slice
                .game
                .scripts
                .values()
                .map(|script| script.steps.len() as u64)
                .sum::<u64>();
        Self {
            slots: Slots::new(&slice),
            slice,
            pool: None,
            nodes: Vec::new(),
            outcomes: Vec::new(),
            moves: HashMap::default(),
            work,
            limit,
        }
    }

    /// Whether `outcome` counts only where the players are shown to be able to meet first.
    pub fn doubts(&self, outcome: OutcomeId) -> bool {
        self[outcome].effect.borrows && self.pool.as_ref().is_some_and(|pool| pool.is_strict)
    }

    /// Lets it do this much more work.
    pub fn allow(&mut self, work: u64) {
        self.limit = self.work.saturating_add(work);
    }

    pub fn is_spent(&self) -> bool {
        self.work > self.limit
    }

    /// What matters of a moment of real play.
    pub fn state_of(&mut self, Moment { story, stack }: &Moment) -> Vec<i32> {
        let facts = self.slots.facts().iter().map(|&fact| story.get(fact));
        let mut state: Vec<i32> = [NONE].into_iter().chain(facts).collect();
        if !stack.is_done() {
            let setting = [PLAYER, CLOSEUP, self.slots.location(story.player)]
                .map(|slot| (slot, state[slot]))
                .into();
            state[0] = self.slots.talk(Talk {
                stack: stack.clone(),
                setting,
                is_raw: true,
            });
        }
        state
    }

    pub fn moves(&mut self, site: Site) -> Rc<[Branch]> {
        self.work += 2;
        if let Some(known) = self.moves.get(&site) {
            return Rc::clone(known);
        }
        let mut listed = match site {
            Site::Talk(number) => match self.slots.talk_of(number) {
                Talk { is_raw: true, .. } => vec![Move::Resume],
                Talk { stack, .. } => {
                    let menu = stack
                        .upcoming()
                        .map(|(script, next)| self.slice.menu(script, next - 1));
                    menu.unwrap_or_default()
                        .useful
                        .into_iter()
                        .map(Move::Choose)
                        .collect()
                }
            },
            _ => moves::at_site(&self.slice, site),
        };
        let is_sharing = |one: &Move| {
            self.pool
                .as_ref()
                .is_some_and(|pool| pool.passes(&self.slice, site, *one))
        };
        listed.retain(|one| is_sharing(one) == matches!(site, Site::Sharing(..)));
        let roots: Rc<[Branch]> = listed
            .into_iter()
            .map(|one| self.learn(Err((one, site))))
            .collect();
        self.moves.insert(site, Rc::clone(&roots));
        roots
    }

    /// Where else the player is when at `site`, in `state` or later. Passing items round does nothing
    /// once they are pooled.
    pub fn also_at(&self, site: Site, state: &[i32]) -> Option<Site> {
        let is_apart = |pool: &Pool| {
            pool.team.iter().any(|&who| {
                self.slots
                    .of(Fact::Party(who))
                    .is_some_and(|slot| state[slot] == 0)
            })
        };
        match site {
            Site::View(player, view) if self.pool.as_ref().is_some_and(is_apart) => {
                Some(Site::Sharing(player, view))
            }
            _ => None,
        }
    }

    pub fn next(&self, branch: Branch) -> Next {
        self.nodes[branch.0 as usize].next
    }

    /// Where `answer` to the question at `branch` leads.
    pub fn follow(&mut self, branch: Branch, answer: i32) -> Branch {
        self.work += 1;
        let children = &self.nodes[branch.0 as usize].children;
        match children.binary_search_by_key(&answer, |&(known, _)| known) {
            Ok(found) => children[found].1,
            Err(gap) => {
                let child = self.learn(Ok((branch, answer)));
                self.nodes[branch.0 as usize]
                    .children
                    .insert(gap, (answer, child));
                child
            }
        }
    }

    fn learn(&mut self, above: Result<(Branch, i32), (Move, Site)>) -> Branch {
        let branch = Branch(self.nodes.len() as u32);
        let (mut reads, mut picks, mut root, mut link) = (Vec::new(), Vec::new(), branch, above);
        let (of, site) = loop {
            let (parent, answer) = match link {
                Ok(link) => link,
                Err(start) => break start,
            };
            match self.next(parent) {
                Next::Ask(Question::Read(slot)) => reads.push((slot, answer)),
                _ => picks.push(answer),
            }
            (root, link) = (parent, self.nodes[parent.0 as usize].above);
        };
        reads.extend(self.slots.setting(&self.slice, site));
        reads.reverse();
        picks.reverse();
        self.work += LEARNING + 10 * reads.len() as u64;
        let next = match Trial::run(
            &self.slice,
            self.pool.as_ref(),
            &mut self.slots,
            of,
            &reads,
            &picks,
        ) {
            Err(question) => Next::Ask(question),
            Ok(None) => Next::Idle,
            Ok(Some(effect)) => {
                self.outcomes.push(Outcome {
                    root,
                    of,
                    reads,
                    picks,
                    effect,
                });
                Next::Done(OutcomeId(self.outcomes.len() as u32 - 1))
            }
        };
        self.nodes.push(Node {
            next,
            children: Vec::new(),
            above,
        });
        branch
    }

    /// Adds to `found` each way that the move at `branch` can go in `state`.
    pub fn outcomes(&mut self, mut branch: Branch, state: &[i32], found: &mut Vec<OutcomeId>) {
        loop {
            match self.next(branch) {
                Next::Ask(Question::Read(slot)) => branch = self.follow(branch, state[slot]),
                Next::Ask(Question::Pick(ways)) => {
                    return (0..ways).for_each(|way| {
                        let picked = self.follow(branch, way);
                        self.outcomes(picked, state, found);
                    });
                }
                Next::Done(outcome) => return found.push(outcome),
                Next::Idle => return,
            }
        }
    }

    /// Whether both are one move, made from one position in one way, whatever the other facts.
    pub fn is_same_move(&self, one: OutcomeId, other: OutcomeId) -> bool {
        let position = |id: OutcomeId| {
            self[id]
                .reads
                .iter()
                .filter(|&&(slot, _)| slot < self.slots.position)
        };
        self[one].root == self[other].root
            && self[one].picks == self[other].picks
            && position(one).eq(position(other))
    }

    /// What `outcome` writes outside the position.
    pub fn deeds(&self, outcome: OutcomeId) -> impl Iterator<Item = (Slot, i32)> {
        self[outcome]
            .effect
            .writes
            .iter()
            .copied()
            .filter(|&(slot, _)| slot >= self.slots.position)
    }

    /// Whether `outcome` changes more than the position of `state`.
    pub fn is_deed(&self, outcome: OutcomeId, state: &[i32]) -> bool {
        self[outcome].effect.wins
            || self
                .deeds(outcome)
                .any(|(slot, value)| state[slot] != value)
    }

    pub fn apply(&self, outcome: OutcomeId, state: &mut [i32]) {
        for &(slot, value) in &self[outcome].effect.writes {
            state
                .get_mut(slot)
                .into_iter()
                .for_each(|kept| *kept = value);
        }
    }
}
