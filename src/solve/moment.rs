//! Real play with nothing to see or hear: the whole story, and the script that is running.

use super::moves::on_target;
use crate::game::{Game, ScriptId};
use crate::sim::{CallStack, Command, Fact, Facts, NONE, Pause, Story};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Moment {
    pub story: Story,
    pub stack: CallStack,
}

/// Is told what happens in a [`Moment`].
pub(super) trait Witness {
    /// The script is about to take the step at `at`.
    fn step(&mut self, _script: ScriptId, _at: usize) {}

    /// The script has paused, and is where `stack` says.
    fn pause(&mut self, _pause: &Pause<'_>, _stack: &CallStack, _story: &Story) {}
}

impl Witness for () {}

impl Moment {
    /// A new game, before the first step of its opening.
    pub fn opening(game: &Game) -> Self {
        Self {
            story: Story::new(game),
            stack: CallStack::starting(game.rooms[game.start_room].enter),
        }
    }

    /// Runs on until the game waits for the player. Of several replies it takes the first, since
    /// none can change the story.
    pub fn run(&mut self, game: &Game, witness: &mut impl Witness) {
        loop {
            if let Some((script, at)) = self.stack.upcoming().filter(|_| !self.stack.is_choosing) {
                witness.step(script, at);
            }
            match self.stack.step(game, &mut self.story) {
                Some(Pause::Done | Pause::Choosing) => break,
                Some(pause) => witness.pause(&pause, &self.stack, &self.story),
                None => {}
            }
        }
        self.stack = CallStack::resuming(
            std::mem::take(&mut self.stack.frames),
            self.stack.is_choosing,
        );
    }

    /// What the player can do, with the handler that each action sets off. Of the actions that
    /// set off one handler there is only the first.
    pub fn commands(&self, game: &Game) -> Vec<(Command, Option<ScriptId>)> {
        let story = &self.story;
        if story.ended || self.stack.is_choosing {
            return (0..self.stack.choices(game, story).count())
                .map(|position| (Command::Choose(position), None))
                .collect();
        }
        let mut handlers = foldhash::HashSet::default();
        let actions = story
            .targets(game)
            .into_iter()
            .flat_map(|target| on_target(game, story.view(), target, story.inventory()));
        let acts = actions
            .filter(|&(_, script)| handlers.insert(script))
            .map(|(action, script)| (Command::Act(action), Some(script)));
        let switches = game
            .characters
            .ids()
            .filter(|&other| story.may_switch_to(other));
        let others = switches
            .map(Command::Switch)
            .chain(story.closeup.map(|_| Command::Close));
        acts.chain(others.map(|command| (command, None))).collect()
    }

    /// `command` is one that the player can give now.
    pub fn take(&mut self, game: &Game, command: Command, witness: &mut impl Witness) {
        match command {
            Command::Act(action) => {
                self.stack = CallStack::starting(action.handler(game, self.story.view()))
            }
            Command::Choose(position) => self.stack.choose(game, &mut self.story, position),
            Command::Switch(other) => self.story.play_as(other),
            Command::Close => self.story.set(Fact::Closeup, NONE),
            _ => {}
        }
        self.run(game, witness);
    }
}
