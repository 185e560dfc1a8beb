//! Plays a steps file with no window, and writes down what a player would read.

use std::path::Path;

use crate::assets::{read_file, write_atomically};
use crate::diagnostic::{Diagnostic, Problems, Result, Source};
use crate::game::{Game, VerbId};
use crate::locale::{Formatted, LanguageIndex, Rejected};
use crate::project::{self, Project};
use crate::save::Save;
use crate::sim::{self, Action, Command, Event, Facts, State, Story, Target};

const USAGE: &str = "a step is VERB OBJECT, use ITEM on OBJECT, choose N, close, play as ID, lang ID, save FILE, load FILE or shot FILE.png";

pub struct Replay<'a> {
    project: &'a Project,
    pub language: LanguageIndex,
    pub state: State,
    pub transcript: String,
    /// The translations that were passed over because they are malformed.
    pub rejected: Vec<Rejected>,
    /// The state at the last line of the latest step, which is what `shot` shows.
    last_line: Option<State>,
}

fn refusal(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error("bad-step", message)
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
            last_line: None,
        };
        replay.settle(events)?;
        replay.write_options();
        Ok(replay)
    }

    /// Takes each step of `steps`, up to one that cannot be taken.
    pub fn run(&mut self, steps: &Source) -> Result<()> {
        let mut end = 0;
        for line in steps.text.split_inclusive(['\n', '\r']) {
            end += line.len();
            let (step, start) = (
                line.split('#').next().unwrap_or_default().trim(),
                end - line.trim_start().len(),
            );
            if !step.is_empty() {
                self.step(step).map_err(|Problems(problems)| {
                    let here = |problem: Diagnostic| match &problem.place {
                        Some(place) => Diagnostic {
                            message: format!("{place}: {}", problem.message),
                            ..problem
                        },
                        None => problem,
                    };
                    Problems(
                        problems
                            .into_iter()
                            .map(|problem| here(problem).at(steps.place(start..start + step.len())))
                            .collect(),
                    )
                })?;
            }
        }
        Ok(())
    }

    /// Takes one step, and runs on until the game waits for the player again.
    pub fn step(&mut self, step: &str) -> Result<()> {
        let game = &*self.project.game;
        let (word, rest) = split(step);
        let mut events = None;
        match (word.as_str(), rest) {
            ("lang" | "save" | "load" | "shot", "") => {
                return Err(refusal("this step is incomplete").hint(USAGE).into());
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
            ("shot", file) => self.shot(Path::new(file))?,
            _ => {
                let command = command(game, &self.state, step)?;
                events = Some(sim::step(game, &mut self.state, command));
            }
        }
        self.transcript += &format!("> {step}\n");
        events.map_or(Ok(()), |events| self.settle(events))?;
        self.write_options();
        Ok(())
    }

    fn settle(&mut self, mut events: Vec<Event>) -> Result<()> {
        let game = &*self.project.game;
        self.last_line = None;
        while !self.state.awaits_player() {
            if self.state.main.speech.is_some() {
                self.last_line = Some(self.state.clone());
            }
            events.extend(sim::step(game, &mut self.state, Command::Finish));
        }
        for event in events {
            match event {
                Event::Said(said) => self.write(
                    &format!("{}: ", game.characters.name(said.speaker)),
                    self.project.said(self.language, &said),
                ),
                Event::Ended => self.transcript += "[end]\n",
                Event::Runaway(script) => return Err(project::runaway(game, script).into()),
                Event::Sound(_) | Event::Entered | Event::Clamped(_) => {}
            }
        }
        Ok(())
    }

    fn write(&mut self, prefix: &str, mut text: Formatted<'_>) {
        self.transcript += &format!("{prefix}{}\n", text.text.replace('\n', "\\n"));
        self.rejected.append(&mut text.rejected);
    }

    fn write_options(&mut self) {
        let project = self.project;
        for (number, line) in (1..).zip(self.state.options(&project.game)) {
            let text = project.line(self.language, line, self.state.scope(&project.game));
            self.write(&format!("  {number}) "), text);
        }
    }

    #[cfg(feature = "sdl")]
    fn shot(&self, file: &Path) -> Result<()> {
        use crate::ui::{Settings, Ui, View, Window};

        let state = self
            .last_line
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
        ui.take_problems().or(())?;
        write_atomically(
            file,
            &super::shots::to_png(crate::sdl::screenshot(&draws, size)?)?,
        )
    }

    #[cfg(not(feature = "sdl"))]
    fn shot(&self, _file: &Path) -> Result<()> {
        Err(refusal("this build cannot draw")
            .hint("build it with the feature `sdl`")
            .into())
    }
}

/// A step's first word in lower case, and the rest.
fn split(step: &str) -> (String, &str) {
    let (word, rest) = step.split_once(char::is_whitespace).unwrap_or((step, ""));
    (word.to_lowercase(), rest.trim())
}

/// The step for a command that the player gives when things stand as in `story`.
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
        _ => "close".to_owned(),
    }
}

/// The command for a step that the player could take in the game itself.
pub fn command(game: &Game, state: &State, step: &str) -> std::result::Result<Command, Diagnostic> {
    let (word, rest) = split(step);
    let (story, options) = (&state.story, state.options(game).len());
    if story.ended {
        return Err(refusal("the game has already ended").hint("remove the steps from here on"));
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
                    refusal("no dialog is open").hint("`choose` follows a step that lists options")
                }
                _ => refusal(format!("a dialog is open, with options 1 to {options}"))
                    .hint("write `choose` and one of those numbers"),
            });
    }
    let target = |name: &str| {
        story.target_named(game, name).ok_or_else(|| {
            let here: Vec<&str> = story
                .targets(game)
                .into_iter()
                .map(|target| target.id(game))
                .collect();
            refusal(format!(
                "there is no `{name}` in `{}` or in the inventory",
                game.rooms.name(story.view())
            ))
            .suggest(
                name,
                here.iter().copied(),
                format!(
                    "there is: {}",
                    if here.is_empty() {
                        "nothing".to_owned()
                    } else {
                        here.join(", ")
                    }
                ),
            )
        })
    };
    match (
        word.as_str(),
        &rest.split_whitespace().collect::<Vec<_>>()[..],
    ) {
        ("close", []) => story
            .closeup
            .map(|_| Command::Close)
            .ok_or_else(|| refusal("no close-up is open").hint("remove this step")),
        ("play", ["as", name]) => {
            let other = game
                .characters
                .find(name)
                .filter(|&other| story.may_switch_to(other));
            other.map(Command::Switch).ok_or_else(|| {
                refusal(format!("the player cannot switch to `{name}` now"))
                    .hint("it takes another character, who is in some room and whom a script has had `join`")
            })
        }
        ("use", [item, "on", name]) => {
            let held = story
                .inventory()
                .find(|&held| game.items.name(held) == *item)
                .ok_or_else(|| {
                    let held: Vec<&str> = story
                        .inventory()
                        .map(|held| game.items.name(held))
                        .collect();
                    let hint = if held.is_empty() {
                        "the inventory is empty".to_owned()
                    } else {
                        format!("it has: {}", held.join(", "))
                    };
                    refusal(format!("there is no `{item}` in the inventory")).hint(hint)
                })?;
            match target(name)? {
                target if target == Target::Item(held) => {
                    Err(refusal("an item cannot be used on itself")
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
                refusal(format!("there is no verb `{verb}`")).suggest(
                    verb,
                    game.verbs.names(),
                    USAGE,
                )
            })?;
            Ok(Command::Act(Action::new(verb, target(name)?)))
        }
        _ => Err(refusal("this is not a step").hint(USAGE)),
    }
}
