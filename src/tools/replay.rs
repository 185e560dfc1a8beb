//! `dragoman replay`: plays a game from a steps file with no window, and writes a transcript of
//! what a player would read.
//!
//! A *step* is one line of that file. It is something that a player does, such as `use key on door`
//! or `choose 2`, or else `lang` to change the language, `save`, `load`, or `shot` to take a
//! screenshot. A `#` starts a comment.

use std::path::Path;

use crate::assets::{read_file, write_atomically};
use crate::diagnostic::{Diagnostic, Place, Problems, Result, Source};
use crate::game::{Game, ItemId, VerbId};
use crate::locale::{Formatted, LanguageIndex, Rejected};
use crate::project::{self, Project};
use crate::save::Save;
use crate::sim::{self, Action, Command, Event, Facts, State, Story, Target};

/// The hint for a step that is not understood.
const USAGE: &str = "a step is VERB OBJECT, use ITEM on OBJECT, choose N, close, play as ID, lang ID, save FILE, load FILE or shot FILE.png";

/// A game that is being played by steps.
pub struct Replay<'a> {
    project: &'a Project,
    /// The language that the transcript is being written in.
    pub language: LanguageIndex,
    /// The state of the game after the steps so far.
    pub state: State,
    /// Each step so far, followed by the lines and dialog options that it showed.
    pub transcript: String,
    /// The translations that were not shown because they are malformed.
    pub rejected: Vec<Rejected>,
    /// The state while the latest step's last line was being said. `shot` draws this, so that the
    /// line is in the picture.
    state_at_last_line: Option<State>,
}

/// Returns the error for a step that cannot be taken.
fn bad_step(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error("bad-step", message)
}

/// Returns `problem` at the place of a step. If it had a place of its own, such as a save file,
/// that goes at the start of its message.
fn move_to(mut problem: Diagnostic, step: &Place) -> Diagnostic {
    if let Some(own) = &problem.place {
        problem.message = format!("{own}: {}", problem.message);
    }
    problem.at(step.clone())
}

impl<'a> Replay<'a> {
    /// Starts a new game, and plays its opening.
    pub fn start(project: &'a Project, language: LanguageIndex) -> Result<Self> {
        project.catalog.keep_loaded(&[language])?;
        let (state, events) = State::start(&project.game, 0);
        let mut replay = Self {
            project,
            language,
            state,
            transcript: String::new(),
            rejected: Vec::new(),
            state_at_last_line: None,
        };
        replay.run_until_input(events)?;
        replay.write_options();
        Ok(replay)
    }

    /// Takes each step of the file `steps`. It stops at the first that cannot be taken, and fails
    /// with that step's place.
    pub fn run(&mut self, steps: &Source) -> Result<()> {
        let mut end = 0;
        for line in steps.text.split_inclusive(['\n', '\r']) {
            end += line.len();
            let step = line.split('#').next().unwrap_or_default().trim();
            let start = end - line.trim_start().len();
            if !step.is_empty()
                && let Err(Problems(problems)) = self.step(step)
            {
                let place = steps.place(start..start + step.len());
                let moved = problems.into_iter().map(|problem| move_to(problem, &place));
                return Err(Problems(moved.collect()));
            }
        }
        Ok(())
    }

    /// Takes one step, and runs on until the game waits for the player again.
    pub fn step(&mut self, step: &str) -> Result<()> {
        let game = &*self.project.game;
        let (word, rest) = split_step(step);
        let mut events = None;
        match (word.as_str(), rest) {
            ("lang" | "save" | "load" | "shot", "") => {
                return Err(bad_step("this step is incomplete").hint(USAGE).into());
            }
            ("lang", id) => {
                self.language = self.project.languages().require(id)?;
                self.project.catalog.keep_loaded(&[self.language])?;
            }
            ("save", file) => {
                write_atomically(Path::new(file), &Save::of(game, &self.state, 0).to_bytes())?
            }
            ("load", file) => {
                let save = Save::from_bytes(game, &read_file(Path::new(file))?)
                    .map_err(|why| why.explain(file))?;
                self.state = save.restore(game);
                events = Some(Vec::new());
            }
            ("shot", file) => self.save_screenshot(Path::new(file))?,
            _ => {
                let command = parse_step(game, &self.state, step)?;
                events = Some(sim::step(game, &mut self.state, command));
            }
        }
        self.transcript += &format!("> {step}\n");
        if let Some(events) = events {
            self.run_until_input(events)?;
        }
        self.write_options();
        Ok(())
    }

    /// Runs the scripts until the game waits for the player, skipping all waits. Then writes
    /// `events`, and those that have followed, to the transcript. Fails if a script never ends.
    fn run_until_input(&mut self, mut events: Vec<Event>) -> Result<()> {
        let game = &*self.project.game;
        self.state_at_last_line = None;
        while !self.state.awaits_player() {
            if self.state.main.speech.is_some() {
                self.state_at_last_line = Some(self.state.clone());
            }
            events.extend(sim::step(game, &mut self.state, Command::Finish));
        }
        for event in events {
            match event {
                Event::Said(said) => self.write_line(
                    &format!("{}: ", game.characters.name(said.speaker)),
                    self.project.said(self.language, &said),
                ),
                Event::Ended => self.transcript += "[end]\n",
                Event::Runaway(script) => {
                    return Err(project::endless_script_error(game, script).into());
                }
                Event::Sound(_) | Event::Entered | Event::Clamped(_) => {}
            }
        }
        Ok(())
    }

    /// Adds `text` to the transcript as one line, after `prefix`.
    fn write_line(&mut self, prefix: &str, mut text: Formatted<'_>) {
        self.transcript += &format!("{prefix}{}\n", text.text.replace('\n', "\\n"));
        self.rejected.append(&mut text.rejected);
    }

    /// Adds the numbered options of the open dialog, if any, to the transcript.
    fn write_options(&mut self) {
        let project = self.project;
        for (number, line) in (1..).zip(self.state.options(&project.game)) {
            let text = project.line(self.language, line, self.state.scope(&project.game));
            self.write_line(&format!("  {number}) "), text);
        }
    }

    /// Writes a PNG of the open dialog, or else of the latest step's last line, or else of the
    /// present state.
    #[cfg(feature = "sdl")]
    fn save_screenshot(&self, file: &Path) -> Result<()> {
        use crate::ui::{Settings, Ui, View, Window};

        let state = self
            .state_at_last_line
            .as_ref()
            .filter(|_| !self.state.main.stack.is_choosing)
            .unwrap_or(&self.state)
            .clone()
            .without_fade();
        let size = super::shots::capture::default_size(&self.project.game);
        let (mut ui, settings) = (Ui::new(self.project), Settings::default());
        let draws = ui.draw(
            &View::plain(self.project, &state, self.language, &settings),
            Window { size, density: 1.0 },
        );
        ui.take_problems().into_result(())?;
        write_atomically(
            file,
            &super::shots::to_png(crate::sdl::screenshot(&draws, size)?)?,
        )
    }

    /// Fails, since drawing needs SDL.
    #[cfg(not(feature = "sdl"))]
    fn save_screenshot(&self, _file: &Path) -> Result<()> {
        Err(bad_step("this build cannot draw")
            .hint("build it with the feature `sdl`")
            .into())
    }
}

/// Returns a step's first word in lower case, and the rest.
fn split_step(step: &str) -> (String, &str) {
    let (word, rest) = step.split_once(char::is_whitespace).unwrap_or((step, ""));
    (word.to_lowercase(), rest.trim())
}

/// Returns `command` as the text of a step, given the state `story` in which it is taken. It is the
/// inverse of `parse_step`, and is only meaningful for the commands that `parse_step` returns.
pub fn step_for(game: &Game, story: &Story, command: Command) -> String {
    match command {
        Command::Act(Action { verb, with, target }) => {
            let id = target.id(game);
            let name = if story.target_named(game, id) == Some(target) {
                id.to_owned()
            } else {
                format!("item/{id}")
            };
            match with {
                Some(item) => format!("use {} on {name}", game.items.name(item)),
                None => format!("{} {name}", game.verbs.name(verb)),
            }
        }
        Command::Choose(position) => format!("choose {}", position + 1),
        Command::Switch(other) => format!("play as {}", game.characters.name(other)),
        Command::Close
        | Command::Tick
        | Command::TickScenery
        | Command::Walk(_)
        | Command::LineDone(_)
        | Command::Finish
        | Command::FinishAmbient
        | Command::Skip
        | Command::SnapCamera => "close".to_owned(),
    }
}

/// Parses `step` into a command. Fails if a player could not do that in `state`.
pub fn parse_step(
    game: &Game,
    state: &State,
    step: &str,
) -> std::result::Result<Command, Diagnostic> {
    let (word, rest) = split_step(step);
    let (story, options) = (&state.story, state.options(game).len());
    if story.ended {
        return Err(bad_step("the game has already ended").hint("remove the steps from here on"));
    }
    if word == "choose" || options > 0 {
        let number = rest
            .parse::<usize>()
            .ok()
            .filter(|number| word == "choose" && (1..=options).contains(number));
        return number
            .map(|number| Command::Choose(number - 1))
            .ok_or_else(|| match options {
                0 => {
                    bad_step("no dialog is open").hint("`choose` follows a step that lists options")
                }
                _ => bad_step(format!("a dialog is open, with options 1 to {options}"))
                    .hint("write `choose` and one of those numbers"),
            });
    }
    let target = |name: &str| find_target(game, story, name);
    match (
        word.as_str(),
        &rest.split_whitespace().collect::<Vec<_>>()[..],
    ) {
        ("close", []) => story
            .closeup
            .map(|_| Command::Close)
            .ok_or_else(|| bad_step("no close-up is open").hint("remove this step")),
        ("play", ["as", name]) => {
            let other = game
                .characters
                .find(name)
                .filter(|&other| story.may_switch_to(other));
            other.map(Command::Switch).ok_or_else(|| {
                bad_step(format!("the player cannot switch to `{name}` now"))
                    .hint("it takes another character, who is in some room and whom a script has had `join`")
            })
        }
        ("use", [item, "on", name]) => {
            let held = find_held_item(game, story, item)?;
            match target(name)? {
                target if target == Target::Item(held) => {
                    Err(bad_step("an item cannot be used on itself")
                        .hint(format!("write `use {item}`")))
                }
                target => Ok(Command::Act(Action::using(held, target))),
            }
        }
        (verb, [name]) => {
            let found: Option<VerbId> = game
                .verbs
                .ids()
                .find(|&known| game.verbs.name(known).to_lowercase() == verb);
            let verb = found.ok_or_else(|| {
                bad_step(format!("there is no verb `{verb}`")).suggest(
                    verb,
                    game.verbs.names(),
                    USAGE,
                )
            })?;
            Ok(Command::Act(Action::new(verb, target(name)?)))
        }
        _ => Err(bad_step("this is not a step").hint(USAGE)),
    }
}

/// Returns the thing called `name` in the room on screen or in the inventory. The error lists what
/// is there.
fn find_target(game: &Game, story: &Story, name: &str) -> std::result::Result<Target, Diagnostic> {
    story.target_named(game, name).ok_or_else(|| {
        let targets = story.targets(game).into_iter();
        let present: Vec<&str> = targets.map(|target| target.id(game)).collect();
        let hint = if present.is_empty() {
            "there is: nothing".to_owned()
        } else {
            format!("there is: {}", present.join(", "))
        };
        let room = game.rooms.name(story.view());
        let message = format!("there is no `{name}` in `{room}` or in the inventory");
        bad_step(message).suggest(name, present, hint)
    })
}

/// Returns the item called `name` in the inventory. The error lists what is there.
fn find_held_item(
    game: &Game,
    story: &Story,
    name: &str,
) -> std::result::Result<ItemId, Diagnostic> {
    let found = story
        .inventory()
        .find(|&item| game.items.name(item) == name);
    found.ok_or_else(|| {
        let held: Vec<&str> = story
            .inventory()
            .map(|item| game.items.name(item))
            .collect();
        let hint = if held.is_empty() {
            "the inventory is empty".to_owned()
        } else {
            format!("it has: {}", held.join(", "))
        };
        bad_step(format!("there is no `{name}` in the inventory")).hint(hint)
    })
}
