//! Plays for real along known routes, tries what there is to try beside them, and notes which
//! lines come up. What it meets needs no search of its own.

use foldhash::HashSet;

use super::goal::{is_in_sight, line_of};
use super::line_route::LineRoute;
use super::moment::{Moment, Witness};
use super::shape::extent;
use crate::game::{Cue, Game, Id, LineKind, LineRef, Op, ScriptId, VarId};
use crate::sim::{CallStack, Command, Facts, Pause, Story, Target};

/// The whole map is walked again at this many points of a route.
const SWEEPS: usize = 16;

pub(super) struct Tour<'a> {
    game: &'a Game,
    /// By line.
    pub seen: Vec<bool>,
    /// The one line that is wanted, if not all are.
    pub sought: Option<LineRef>,
    pub clamped: Vec<VarId>,
    pub runaways: Vec<ScriptId>,
    /// By script and position, whether the step was taken. With how many never were.
    taken: Vec<(Vec<bool>, usize)>,
    /// Whether the latest command took a step for the first time.
    is_novel: bool,
    /// The lines that it met for the first time.
    met: Vec<LineRef>,
    /// The labels that were on screen while it ran, which count if they are gone afterwards.
    captions: Vec<LineRef>,
    visit: &'a mut dyn FnMut(LineRef, &LineRoute),
}

/// A moment, and how it came about since the player was last free.
#[derive(Clone)]
struct Stop {
    moment: Moment,
    line_route: LineRoute,
}

impl Witness for Tour<'_> {
    fn step(&mut self, script: ScriptId, at: usize) {
        let (taken, left) = &mut self.taken[script.index()];
        if taken
            .get_mut(at)
            .is_some_and(|taken| !std::mem::replace(taken, true))
        {
            (*left, self.is_novel) = (*left - 1, true);
        }
    }

    fn pause(&mut self, pause: &Pause<'_>, stack: &CallStack, story: &Story) {
        if let Pause::Cue(Cue::Say(..) | Cue::Wait(_) | Cue::Fade { .. }, _) = pause {
            let labels = self.game.rooms[story.view()]
                .objects
                .iter()
                .filter(|&&object| story.is_shown(object));
            labels
                .filter_map(|&object| self.game.objects[object].label.as_ref())
                .for_each(|label| self.captions.push(label.line));
        }
        match *pause {
            Pause::Cue(Cue::Say(_, line), _) => self.meet(*line),
            Pause::Clamped(var) if !self.clamped.contains(&var) => self.clamped.push(var),
            Pause::Runaway(script) if !self.runaways.contains(&script) => {
                self.runaways.push(script)
            }
            Pause::Pick {
                statement: (script, at),
                starts,
                ..
            } => {
                let end = extent(&self.game.scripts[script].steps, at);
                for &start in &starts[1..] {
                    let mut reply =
                        CallStack::resuming(stack.frames[stack.frames.len() - 1..].to_vec(), false);
                    reply.jump(start);
                    self.hear(reply, end, &mut story.clone());
                }
            }
            _ => {}
        }
    }
}

impl<'a> Tour<'a> {
    /// `visit` is given each line once, with a scene that shows it.
    pub fn new(game: &'a Game, visit: &'a mut dyn FnMut(LineRef, &LineRoute)) -> Self {
        let taken = game
            .scripts
            .values()
            .map(|script| (vec![false; script.steps.len()], script.steps.len()))
            .collect();
        Self {
            game,
            seen: vec![false; game.lines.count()],
            sought: None,
            clamped: Vec::new(),
            runaways: Vec::new(),
            taken,
            is_novel: false,
            met: Vec::new(),
            captions: Vec::new(),
            visit,
        }
    }

    /// Plays `route` from a new game. It leaves the route at every step if `wanders`, and else
    /// only at its end.
    pub fn follow(&mut self, route: &[Command], wanders: bool) {
        let mut stop = Stop {
            moment: Moment::opening(self.game),
            line_route: LineRoute::default(),
        };
        stop.moment.run(self.game, self);
        self.look_around(&stop);
        for (done, &command) in route.iter().enumerate() {
            if wanders {
                self.wander(
                    &stop,
                    done % route.len().div_ceil(SWEEPS) == 0 || done + 1 == route.len(),
                );
            }
            stop = self.take(&stop, command);
        }
        self.wander(&stop, wanders);
    }

    /// Goes on from every command that does something new, and into every room if it `sweeps`.
    fn wander(&mut self, from: &Stop, sweeps: bool) {
        let game = self.game;
        let (mut due, mut places) = (vec![from.clone()], HashSet::default());
        while let Some(stop) = due
            .pop()
            .filter(|_| self.sought.is_none_or(|line| !self.seen[line.index()]))
        {
            for (command, script) in stop.moment.commands(game) {
                if script.is_some_and(|script| self.is_spent(script)) {
                    continue;
                }
                let next = self.take(&stop, command);
                let Moment { story, stack } = &next.moment;
                let is_elsewhere = (sweeps || stack.is_choosing)
                    && places.insert((story.player, story.view(), stack.upcoming()));
                due.extend((self.is_novel || is_elsewhere).then_some(next));
            }
        }
    }

    /// Whether `script` has nothing new to show, and leads nowhere else.
    fn is_spent(&self, script: ScriptId) -> bool {
        let leads_on = |op: &Op| {
            matches!(
                op,
                Op::Call(_) | Op::Go(..) | Op::View(_) | Op::Put(..) | Op::PlayAs(_)
            )
        };
        self.taken[script.index()].1 == 0
            && !self.game.scripts[script]
                .steps
                .iter()
                .any(|step| leads_on(&step.op))
    }

    fn take(&mut self, from: &Stop, command: Command) -> Stop {
        let mut stop = Stop {
            moment: from.moment.clone(),
            line_route: LineRoute::default(),
        };
        stop.line_route = match from.moment.stack.is_choosing {
            true => from.line_route.then(command),
            false => LineRoute::at(&from.moment.story).then(command),
        };
        self.is_novel = false;
        stop.moment.take(self.game, command, self);
        self.look_around(&stop);
        stop
    }

    /// Reports what was said on the way to `stop`, and what can be seen and overheard there.
    fn look_around(&mut self, Stop { moment, line_route }: &Stop) {
        let (game, story) = (self.game, &moment.story);
        for line in std::mem::take(&mut self.captions) {
            let is_there = matches!(game.lines[line].kind, LineKind::Label(object) if is_in_sight(game, story, Target::Object(object)));
            if !is_there || moment.stack.is_choosing || story.ended {
                self.meet(line);
            }
        }
        self.report(line_route);
        if moment.stack.is_choosing || story.ended {
            return;
        }
        let objects = game.rooms[story.view()]
            .objects
            .iter()
            .map(|&object| Target::Object(object));
        for target in objects.chain(story.inventory().map(Target::Item)).chain(
            story
                .characters_in(game, story.view())
                .into_iter()
                .map(Target::Character),
        ) {
            let unseen = line_of(game, target).filter(|line| !self.seen[line.index()]);
            unseen
                .filter(|_| is_in_sight(game, story, target))
                .into_iter()
                .for_each(|line| self.meet(line));
        }
        self.meet(game.rooms[story.room()].name);
        for (position, hint) in game.hints.iter().enumerate() {
            if !self.seen[hint.line.index()] && story.offers_hint(game, position) {
                self.meet(hint.line);
            }
        }
        let was_novel = self.is_novel;
        for &script in [story.room()]
            .into_iter()
            .chain(story.closeup)
            .flat_map(|room| &game.rooms[room].ambient)
        {
            if !self.is_spent(script) {
                self.hear(
                    CallStack::starting(Some(script)),
                    usize::MAX,
                    &mut story.clone(),
                );
            }
        }
        self.is_novel = was_novel;
        self.captions.clear();
        if !self.met.is_empty() {
            self.report(&LineRoute::at(story));
        }
    }

    /// Runs steps that cannot change the story, up to `end` of the outermost script.
    fn hear(&mut self, mut stack: CallStack, end: usize, story: &mut Story) {
        while let Some((script, at)) = stack
            .upcoming()
            .filter(|&(_, at)| stack.frames.len() > 1 || at < end)
        {
            self.step(script, at);
            if let Some(pause) = stack.step(self.game, story) {
                self.pause(&pause, &stack, story);
            }
        }
    }

    fn meet(&mut self, line: LineRef) {
        if !std::mem::replace(&mut self.seen[line.index()], true) {
            self.met.push(line);
        }
    }

    fn report(&mut self, line_route: &LineRoute) {
        self.met
            .drain(..)
            .for_each(|line| (self.visit)(line, line_route));
    }
}
