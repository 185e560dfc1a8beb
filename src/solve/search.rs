//! The graph of regions and their exits, explored until it is known which can reach the goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::{HashMap, HashSet};

use super::future::Future;
use super::goal::Goal;
use super::model::{Model, OutcomeId};
use super::moment::Moment;
use super::permanence::Permanence;
use super::pool::Pool;
use super::reduce;
use super::region::{Leg, Position, Region};
use super::slice::Slice;
use crate::game::Game;

type NodeId = usize;

/// The node that every winning exit leads to.
const WON: NodeId = 0;
/// How many ways into a dead end are kept to choose from.
const MOST_FALLS: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Fate {
    #[default]
    Open,
    Winnable,
    Dead,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Extent {
    #[default]
    Unexplored,
    /// Only exits that can stand for the rest were taken.
    Few,
    All,
}

#[derive(Default)]
struct Node {
    state: Box<[i32]>,
    /// Sorted.
    positions: Box<[Position]>,
    /// The exit by which it was first reached.
    arrival: Option<OutcomeId>,
    /// Whether something lasting led to it, and it has not been glanced at since.
    may_be_lost: bool,
    /// Whether all of it is inside a dialog or a close-up, where exits that were put off are out of reach.
    is_enclosed: bool,
    extent: Extent,
    fate: Fate,
    exits: Vec<(Leg, NodeId)>,
    /// Nodes that lead here, each with the position of that exit.
    sources: Vec<(NodeId, usize)>,
    /// The exit that leads towards the goal, once it is winnable.
    onward: usize,
}

pub(super) struct Search<'g> {
    pub model: Model<'g>,
    nodes: Vec<Node>,
    by_facts: HashMap<Box<[i32]>, Vec<NodeId>>,
    /// `None` if the game's future is too large to reason about, so that every order is tried.
    permanence: Option<Permanence>,
    /// The state that every other can be reached from.
    pub start: Vec<i32>,
    /// Whether it is looking for dead ends, and not only for the goal.
    is_wary: bool,
}

/// The nodes that one exploration came to, each with the node and exit that it came by.
#[derive(Default)]
pub(super) struct Trail {
    order: Vec<NodeId>,
    parents: HashMap<NodeId, Option<(NodeId, usize)>>,
}

impl<'g> Search<'g> {
    /// A search from `moment` that keeps track of who holds each item.
    pub fn exact(game: &'g Game, goal: Goal, moment: &Moment, budget: u64) -> Self {
        Self::new(Model::new(Slice::new(game, goal, false), budget), moment)
    }

    /// The same search with items pooled, if the game has any that can be.
    pub fn pooled(&self, moment: &Moment, budget: u64, is_strict: bool) -> Option<Self> {
        let pool = Pool::of(&self.model.slice, is_strict)?;
        let mut model = Model::new(self.model.slice.clone(), budget);
        model.pool = Some(pool);
        Some(Self::new(model, moment))
    }

    fn new(mut model: Model<'g>, moment: &Moment) -> Self {
        let start = model.state_of(moment);
        let permanence = Permanence::of(&mut model, &start);
        let won = Node {
            fate: Fate::Winnable,
            extent: Extent::All,
            ..Node::default()
        };
        Self {
            model,
            nodes: vec![won],
            by_facts: HashMap::default(),
            permanence,
            start,
            is_wary: false,
        }
    }

    fn fate(&self, node: NodeId) -> Fate {
        self.nodes[node].fate
    }

    /// As far as it is known after a survey.
    pub fn start_fate(&self) -> Fate {
        self.nodes
            .get(WON + 1)
            .map_or(Fate::Open, |start| start.fate)
    }

    pub fn ask_at_start(&mut self) -> (Fate, Vec<Leg>) {
        self.ask(&self.start.clone())
    }

    /// Whether the goal can be reached from `state`, and the legs that do. `Open` past the budget.
    pub fn ask(&mut self, state: &[i32]) -> (Fate, Vec<Leg>) {
        let Some(mut node) = self.node(state.to_vec(), None) else {
            return (Fate::Open, Vec::new());
        };
        self.explore(node, false);
        let (fate, mut legs) = (self.fate(node), Vec::new());
        while fate == Fate::Winnable && node != WON {
            let (leg, next) = &self.nodes[node].exits[self.nodes[node].onward];
            legs.push(leg.clone());
            node = *next;
        }
        (fate, legs)
    }

    /// Explores all that follows the start, or until some while after it has found a dead end.
    pub fn survey(&mut self) -> Trail {
        self.is_wary = true;
        let trail = self
            .node(self.start.clone(), None)
            .map(|root| self.explore(root, true));
        self.is_wary = false;
        trail.unwrap_or_default()
    }

    /// Whether `trail` shows that the goal can always be reached.
    pub fn is_sound(&self, trail: &Trail) -> bool {
        !self.model.is_spent()
            && !trail.order.is_empty()
            && trail
                .order
                .iter()
                .all(|&node| self.fate(node) == Fate::Winnable)
    }

    /// The shortest ways by which `trail` came to a dead end, no two with the same last move.
    pub fn falls(&self, trail: &Trail) -> Vec<Vec<Leg>> {
        let mut falls: Vec<_> = trail
            .order
            .iter()
            .filter_map(|&node| self.fall(trail, node))
            .take(50 * MOST_FALLS)
            .collect();
        falls.sort_by_key(Vec::len);
        let mut fatal = HashSet::default();
        falls.retain(|fall| fatal.insert(fall.last().map(|leg| self.model[leg.outcome].root)));
        falls.truncate(MOST_FALLS);
        falls
    }

    /// The legs by which `trail` came to `node`, if that is where the game was lost.
    fn fall(&self, trail: &Trail, node: NodeId) -> Option<Vec<Leg>> {
        let parent = |node: NodeId| trail.parents.get(&node).copied().flatten();
        let last = parent(node)
            .filter(|&(from, _)| self.fate(node) == Fate::Dead && self.fate(from) != Fate::Dead)?;
        let back = std::iter::successors(Some(last), |&(from, _)| parent(from));
        let mut legs: Vec<Leg> = back
            .map(|(from, exit)| self.nodes[from].exits[exit].0.clone())
            .collect();
        legs.reverse();
        Some(legs)
    }

    fn explore(&mut self, root: NodeId, is_thorough: bool) -> Trail {
        let mut trail = Trail {
            order: vec![root],
            parents: [(root, None)].into_iter().collect(),
        };
        // The most progress first, and then the fewest deeds.
        let mut due = BinaryHeap::from([(0, Reverse(0), Reverse(root))]);
        let (mut deadline, start) = (u64::MAX, self.model.work);
        loop {
            while let Some((progress, Reverse(deeds), Reverse(node))) = due.pop() {
                let is_answered = self.fate(root) == Fate::Winnable
                    && (!is_thorough || self.model.work > deadline);
                if is_answered || self.model.is_spent() {
                    self.bury(&trail);
                    return trail;
                }
                if !is_thorough && self.fate(node) != Fate::Open {
                    continue;
                }
                self.expand(node, Extent::Few);
                self.model.work += 20;
                for (at, (leg, next)) in self.nodes[node].exits.iter().enumerate() {
                    if let std::collections::hash_map::Entry::Vacant(new) =
                        trail.parents.entry(*next)
                    {
                        new.insert(Some((node, at)));
                        trail.order.push(*next);
                        due.push((
                            progress
                                + usize::from(
                                    self.is_lasting(leg.outcome, &self.nodes[node].state),
                                ),
                            Reverse(deeds + 1),
                            Reverse(*next),
                        ));
                    }
                    // One dead end decides it. A little more work may find a nearer one.
                    if self.nodes[*next].fate == Fate::Dead && deadline == u64::MAX {
                        deadline =
                            self.model.work + (self.model.work - start).max(self.model.limit / 100);
                    }
                }
                self.is_wary &= self.model.work <= deadline;
            }
            // Where a few exits only lead round in circles, the others must be tried too.
            let circling = self.bury(&trail);
            if circling.is_empty() || (!is_thorough && self.fate(root) != Fate::Open) {
                return trail;
            }
            for node in circling {
                self.expand(node, Extent::All);
                due.push((0, Reverse(0), Reverse(node)));
            }
        }
    }

    /// Marks as dead the nodes of `trail` that are now known to be. Gives enough nodes to break
    /// every circle that has put some exit off for ever.
    fn bury(&mut self, trail: &Trail) -> Vec<NodeId> {
        self.model.work += 20 * trail.order.len() as u64;
        let open: Vec<NodeId> = trail
            .order
            .iter()
            .copied()
            .filter(|&node| self.fate(node) == Fate::Open)
            .collect();
        let lead_to = |ends: Vec<NodeId>, marked: &mut HashSet<NodeId>| {
            let mut due = ends;
            while let Some(node) = due.pop() {
                if marked.insert(node) {
                    let sources = self.nodes[node].sources.iter().map(|&(source, _)| source);
                    due.extend(sources.filter(|source| {
                        self.fate(*source) == Fate::Open && trail.parents.contains_key(source)
                    }));
                }
            }
        };
        let is_conclusive = |&node: &NodeId| {
            let Node {
                extent,
                exits,
                is_enclosed,
                ..
            } = &self.nodes[node];
            *extent == Extent::Unexplored
                || (*extent == Extent::All && !is_enclosed)
                || exits.iter().any(|&(_, next)| self.fate(next) == Fate::Dead)
        };
        let (mut concluded, mut circling) = (HashSet::default(), Vec::new());
        lead_to(
            open.iter().copied().filter(is_conclusive).collect(),
            &mut concluded,
        );
        for &node in open.iter().rev() {
            if self.nodes[node].extent == Extent::Few && !concluded.contains(&node) {
                circling.push(node);
                lead_to(vec![node], &mut concluded);
            }
        }
        let is_unfinished = |&node: &NodeId| {
            let Node { extent, exits, .. } = &self.nodes[node];
            *extent == Extent::Unexplored
                || exits.iter().any(|(leg, next)| {
                    !trail.parents.contains_key(next)
                        || (leg.is_doubtful && self.fate(*next) != Fate::Dead)
                })
        };
        let mut hopeful = HashSet::default();
        lead_to(
            open.iter()
                .copied()
                .filter(is_unfinished)
                .chain(circling.clone())
                .collect(),
            &mut hopeful,
        );
        open.into_iter()
            .filter(|node| !hopeful.contains(node))
            .for_each(|node| self.nodes[node].fate = Fate::Dead);
        circling
    }

    fn is_lasting(&self, outcome: OutcomeId, state: &[i32]) -> bool {
        self.permanence
            .as_ref()
            .is_none_or(|permanence| permanence.is_lasting(&self.model, outcome, state))
    }

    /// The node whose region holds `state`. `None` if the budget runs out.
    fn node(&mut self, state: Vec<i32>, arrival: Option<OutcomeId>) -> Option<NodeId> {
        let (position, facts) = state.split_at(self.model.slots.position);
        self.model.work += 10 + state.len() as u64 / 8;
        let holds = |&&node: &&NodeId| {
            self.nodes[node]
                .positions
                .binary_search_by(|known| known[..].cmp(position))
                .is_ok()
        };
        if let Some(&node) = self
            .by_facts
            .get(facts)
            .and_then(|nodes| nodes.iter().find(holds))
        {
            return Some(node);
        }
        let mut positions = Region::around(&mut self.model, &state)?.positions;
        positions.sort_unstable();
        // The charge stands for the memory.
        self.model.work += 300 + 8 * state.len() as u64 + 40 * positions.len() as u64;
        self.by_facts
            .entry(facts.into())
            .or_default()
            .push(self.nodes.len());
        self.nodes.push(Node {
            state: state.into(),
            positions: positions.into(),
            arrival,
            may_be_lost: true,
            ..Node::default()
        });
        Some(self.nodes.len() - 1)
    }

    /// Marks `node` as dead if even a generous future holds no goal.
    fn glance(&mut self, node: NodeId) {
        let Self { model, nodes, .. } = self;
        let Node {
            state,
            fate,
            may_be_lost,
            ..
        } = &mut nodes[node];
        *may_be_lost = false;
        if self.permanence.is_some()
            && Future::of(model, state, &[]).is_some_and(|future| !future.can_win(model))
        {
            *fate = Fate::Dead;
        }
    }

    fn expand(&mut self, node: NodeId, wanted: Extent) {
        let Node {
            extent,
            arrival,
            fate,
            ..
        } = self.nodes[node];
        if extent >= wanted || fate == Fate::Dead {
            return;
        }
        let state = self.nodes[node].state.clone();

        if self.nodes[node].may_be_lost {
            self.glance(node);
        }
        if self.fate(node) == Fate::Dead {
            return;
        }
        let Some(region) = Region::around(&mut self.model, &state) else {
            return;
        };
        let few = self
            .permanence
            .as_ref()
            .filter(|_| wanted == Extent::Few)
            .and_then(|permanence| {
                reduce::few(&mut self.model, &state, &region, |model, exit| {
                    permanence.rank(model, exit, &state, arrival)
                })
            });

        let extent = if few.is_some() {
            Extent::Few
        } else {
            Extent::All
        };
        let mut reached: HashSet<(NodeId, bool)> = self.nodes[node]
            .exits
            .iter()
            .map(|(leg, next)| (*next, leg.is_doubtful))
            .collect();
        self.nodes[node].is_enclosed = region.home().is_none();
        let exits = few.unwrap_or(region.exits);
        for leg in exits {
            let known = self.nodes.len();
            let next = match self.model[leg.outcome].effect.wins {
                true => Some(WON),
                false => self.node(leg.end(&self.model, &state), Some(leg.outcome)),
            };
            let Some(next) = next else { return };
            if next >= known {
                self.nodes[next].may_be_lost = self.is_lasting(leg.outcome, &state);
                if self.is_wary && self.nodes[next].may_be_lost {
                    self.glance(next);
                }
            }
            if reached.insert((next, leg.is_doubtful)) {
                self.link(node, leg, next);
            }
        }
        self.nodes[node].extent = extent;
    }

    fn link(&mut self, from: NodeId, leg: Leg, to: NodeId) {
        let exit = self.nodes[from].exits.len();
        self.model.work += 100;
        let is_doubtful = leg.is_doubtful;
        self.nodes[from].exits.push((leg, to));
        if is_doubtful {
            return;
        }
        self.nodes[to].sources.push((from, exit));
        let mut due = std::collections::VecDeque::from_iter(
            (self.fate(to) == Fate::Winnable).then_some((from, exit)),
        );
        while let Some((node, exit)) = due.pop_front() {
            let node = &mut self.nodes[node];
            if node.fate == Fate::Open {
                (node.fate, node.onward) = (Fate::Winnable, exit);
                due.extend(&node.sources);
            }
        }
    }
}
