//! `solve`, against a plain search of every state, and on games too large for one.

use std::collections::{HashMap, HashSet};

use dragoman::Assets;
use dragoman::internals::game::{Game, LineKind, LineRef, VarId, VerbId};
use dragoman::internals::project::Project;
use dragoman::internals::sim::{
    self, Action, CallStack, Command, Event, Facts, State, Story, Words,
};
use dragoman::internals::solve::{self, Adviser, Hint, Miss, USUAL_BUDGET, Verdict};
use dragoman::internals::tools::replay::Replay;
use dragoman::locale::LanguageIndex;
use rayon::prelude::*;

use crate::support::puzzles::{self, LENGTH, STYLES, Style, TRAPS};
use crate::support::{Folder, assert_has, random_game};

fn project(script: String) -> Project {
    let files = [
        ("locale.yaml", "locales: [{ id: en }]".to_owned()),
        ("data/game.yaml", puzzles::MANIFEST.to_owned()),
        ("data/scripts/main.story", script.clone()),
    ];
    Project::open(Assets::memory(
        files.map(|(name, text)| (name, text.into_bytes())),
    ))
    .unwrap_or_else(|problems| panic!("{problems}\n{script}"))
}

type Key = (Story, CallStack);

fn key(state: &State) -> Key {
    let mut story = state.story.clone();
    story.held.sort();
    (
        story,
        CallStack::resuming(
            state.main.stack.frames.clone(),
            state.main.stack.is_choosing,
        ),
    )
}

/// Every state of a game, by the simulation that players get, with nothing left out.
#[derive(Default)]
struct Everything {
    numbers: HashMap<Key, usize>,
    depths: Vec<usize>,
    can_win: Vec<bool>,
    said: HashSet<LineRef>,
    clamped: HashSet<VarId>,
}

impl Everything {
    /// `None` if there are too many, or a script never ends.
    fn of(game: &Game) -> Option<Self> {
        let mut all = Self::default();
        let (mut start, events) = State::start(game, 0);
        all.settle(game, &mut start, events)?;
        all.numbers.insert(key(&start), 0);
        all.depths.push(0);
        let (mut states, mut edges, mut at) = (vec![start], Vec::new(), 0);
        while at < states.len() {
            for command in commands(game, &states[at]) {
                let mut next = states[at].clone();
                let events = sim::step(game, &mut next, command);
                all.settle(game, &mut next, events)?;
                let to = *all.numbers.entry(key(&next)).or_insert(states.len());
                if to == states.len() {
                    states.push(next);
                    all.depths.push(all.depths[at] + 1);
                }
                edges.extend((to != at).then_some((at, to)));
            }
            at += 1;
            if states.len() > 1500 {
                return None;
            }
        }
        all.can_win = states.iter().map(|state| state.story.ended).collect();
        while edges.iter().rev().fold(false, |grew, &(from, to)| {
            (all.can_win[to] && !std::mem::replace(&mut all.can_win[from], true)) | grew
        }) {}
        Some(all)
    }

    fn settle(&mut self, game: &Game, state: &mut State, mut events: Vec<Event>) -> Option<()> {
        while !state.awaits_player() {
            events.extend(sim::step(game, state, Command::Finish));
        }
        let mut snapshot = state.clone().into_snapshot();
        (snapshot.history, snapshot.checkpoint) = Default::default();
        *state = State::frozen(snapshot);
        for event in events {
            match event {
                Event::Said(said) => self.said.extend(if let Words::Line(line) = said.words {
                    Some(line)
                } else {
                    None
                }),
                Event::Clamped(var) => _ = self.clamped.insert(var),
                Event::Runaway(_) => return None,
                _ => {}
            }
        }
        Some(())
    }
}

fn commands(game: &Game, state: &State) -> Vec<Command> {
    let story = &state.story;
    if !state.is_free() {
        return (0..state.options(game).len())
            .map(Command::Choose)
            .collect();
    }
    let mut actions = Vec::new();
    for target in story.targets(game) {
        actions.extend(
            [VerbId::LOOK, VerbId::USE, VerbId::TALK].map(|verb| Action::new(verb, target)),
        );
        actions.extend(story.inventory().map(|item| Action::using(item, target)));
    }
    let answered = actions
        .into_iter()
        .filter(|action| action.handler(game, story.view()).is_some());
    let switches = game.characters.ids().map(Command::Switch);
    answered
        .map(Command::Act)
        .chain(switches)
        .chain([Command::Close])
        .collect()
}

/// The state after `commands`, written as steps and replayed.
fn replayed(project: &Project, commands: &[Command]) -> State {
    let steps = dragoman::internals::tools::solve::format_steps(&project.game, commands);
    let mut replay = Replay::start(project, LanguageIndex::BASE).unwrap();
    replay
        .run(&dragoman::diagnostic::Source::new("steps", steps))
        .unwrap();
    replay.state
}

/// The kind of verdict, or `None` for a game that the plain search cannot take.
fn compare(seed: u64) -> Option<usize> {
    let project = project(random_game::script(seed));
    let game = &*project.game;
    let all = Everything::of(game)?;
    let nearest_dead_end = (0..all.depths.len())
        .filter(|&state| !all.can_win[state])
        .map(|state| all.depths[state])
        .min();
    let solution = solve::solve(game, USUAL_BUDGET);
    let kind = match (&solution.verdict, nearest_dead_end) {
        (Verdict::Sound, None) => 0,
        (Verdict::Unwinnable, Some(0)) => 1,
        (Verdict::DeadEnd { steps, is_shortest }, Some(fewest @ 1..)) => {
            assert!(
                !all.can_win[all.numbers[&key(&replayed(&project, steps))]],
                "seed {seed}"
            );
            assert_eq!((steps.len(), *is_shortest), (fewest, true), "seed {seed}");
            2
        }
        (verdict, _) => {
            panic!("seed {seed}: {verdict:?}, but the nearest dead end is at {nearest_dead_end:?}")
        }
    };
    assert_eq!(solution.win.is_some(), kind != 1, "seed {seed}");
    assert!(
        solution
            .win
            .iter()
            .all(|win| replayed(&project, win).story.ended),
        "seed {seed}"
    );

    let mut staged = HashSet::new();
    let findings = solve::survey(game, &[], USUAL_BUDGET, &mut |line, scene| {
        staged.extend(scene.stage(game, line).map(|_| line))
    });
    let is_open = |id| findings.unshown.contains(&(id, Miss::Undecided));
    for var in game
        .vars
        .ids()
        .filter(|var| !findings.unchecked.contains(var))
    {
        assert_eq!(
            findings.clamped.contains(&var),
            all.clamped.contains(&var),
            "seed {seed}"
        );
    }
    for (id, line) in game
        .lines
        .iter()
        .filter(|&(id, line)| line.speaker().is_some() && !is_open(id))
    {
        let is_never = findings.unshown.contains(&(id, Miss::Never));
        assert_ne!(is_never, staged.contains(&id), "seed {seed}: {}", line.text);
        // The plain search does not wait for ambient scripts, or repeat itself for a second reply.
        let before = &game.sources[line.origin.source].text[..line.origin.span.start];
        let is_exempt = before.ends_with("cat ")
            || before
                .lines()
                .rev()
                .nth(2)
                .is_some_and(|above| above.ends_with("cycle:"));
        assert!(
            is_exempt || is_never != all.said.contains(&id),
            "seed {seed}: {}",
            line.text
        );
    }
    let has_open_line = game
        .lines
        .iter()
        .any(|(id, line)| is_open(id) && (line.speaker().is_some() || line.kind == LineKind::Name));
    let is_decided = !has_open_line && findings.unchecked.is_empty();
    assert!(is_decided || HARD_SEEDS.contains(&seed), "seed {seed}");
    Some(kind)
}

/// In these a switch that can be flipped for ever also opens a dialog.
const RARE_SEEDS: [u64; 2] = [29452, 76505];
/// Their dialogs are so tangled that the budget runs out on the way to some lines.
const HARD_SEEDS: [u64; 4] = [9956, 23174, 24926, 44211];

#[test]
fn the_verdict_on_random_games_is_that_of_a_plain_search() {
    compare_random_games(300);
}

/// `SEEDS=100000` tries more.
#[test]
#[ignore = "takes long"]
fn so_is_the_verdict_on_thousands_of_them() {
    compare_random_games(std::env::var("SEEDS").map_or(3000, |seeds| seeds.parse().unwrap()));
}

fn compare_random_games(seeds: u64) {
    let kinds: Vec<usize> = (0..seeds)
        .into_par_iter()
        .chain(RARE_SEEDS)
        .filter_map(compare)
        .collect();
    let counts = [0, 1, 2].map(|kind| kinds.iter().filter(|&&other| other == kind).count());
    println!("sound, unwinnable, with a dead end: {counts:?}");
    assert!(
        kinds.len() as u64 >= seeds * 2 / 3
            && counts.iter().all(|&count| count as u64 > seeds / 15),
        "{counts:?}"
    );
}

#[test]
fn following_hints_wins_every_game_that_can_be_won() {
    let won = (0..400).filter(|&seed| {
        let project = project(random_game::script(seed));
        let (game, mut adviser) = (&*project.game, Adviser::new(&project.game));
        let Some(mut all) = Everything::of(game) else {
            return false;
        };
        let (mut state, mut random) = (
            Replay::start(&project, LanguageIndex::BASE).unwrap().state,
            fastrand::Rng::with_seed(seed),
        );
        for step in 0..200 {
            let hint = adviser.hint(state.story.clone(), state.main.stack.clone());
            assert_eq!(
                hint == Hint::DeadEnd,
                !all.can_win[all.numbers[&key(&state)]],
                "seed {seed}"
            );
            let Hint::Try { command, .. } = hint else {
                return false;
            };
            // At first the player does not listen.
            let command = if step < 5 {
                random.choice(commands(game, &state)).unwrap()
            } else {
                command
            };
            let events = sim::step(game, &mut state, command);
            all.settle(game, &mut state, events);
            if state.story.ended {
                return true;
            }
        }
        panic!("seed {seed}: the hints go round in circles");
    });
    assert!(won.count() > 80);
}

#[test]
#[ignore = "takes long"]
fn many_open_puzzles_are_proved_sound_and_any_trap_is_found() {
    let size = 24;
    STYLES.par_iter().for_each(|&style| {
        let size = if style == Style::Pair { 10 } else { size };
        let sound = project(puzzles::script(size, style, None, 1));
        let solution = solve::solve(&sound.game, USUAL_BUDGET / 4);
        assert_eq!(solution.verdict, Verdict::Sound, "{style:?}");
        assert!(replayed(&sound, &solution.win.unwrap()).story.ended);
        for (seed, trap) in (0..).zip(TRAPS) {
            let at = fastrand::Rng::with_seed(seed).usize(2..size * LENGTH);
            let trapped = project(puzzles::script(size, style, Some((trap, at)), seed));
            let Verdict::DeadEnd { steps, .. } =
                solve::solve(&trapped.game, USUAL_BUDGET / 4).verdict
            else {
                panic!("{style:?}: {trap:?} at {at} was not found");
            };
            let written = dragoman::internals::tools::solve::format_steps(&trapped.game, &steps);
            assert!(
                written.to_lowercase().contains("trap") && !replayed(&trapped, &steps).story.ended,
                "{written}"
            );
        }
    });
}

const WELL: &str = r#"
var coins: 0..2 = 0
item key "key"
room hall "Hall":
    object key "key on a hook":
        on use:
            take key
        on use key:
            "It was only a picture of one."
    object purse "purse":
        on use:
            set coins += 1
            if coins > 2:
                "Rich at last."
    object ghost "ghost" hidden
    object door "door":
        on use key:
            end
"#;

#[test]
fn the_command_prints_steps_that_replay_and_its_findings_as_comments() {
    let folder = Folder::game(WELL, "locales: [{ id: en }]");
    let printed = folder.ok("solve");
    assert_has(
        &printed,
        &[
            "There is no dead end",
            "use key\nuse key on door\n",
            "# never shown: data/scripts/main.story:14",
            "“Rich at last.”",
            "the name “ghost”",
            "# `coins` can leave its range 0..2",
        ],
    );
    assert_eq!(printed.matches("never shown").count(), 2, "{printed}");
    folder.write("steps", &printed);
    assert!(folder.ok("replay . steps").ends_with("[end]\n"));

    // The item has the same id as the object, so a step has to say which is meant.
    folder.script(&WELL.replace(
        "item key \"key\"",
        "item key \"key\":\n    on use:\n        drop key\n        hide hall/key",
    ));
    let printed = folder.fails("solve");
    assert_has(
        &printed,
        &[
            "Dead end",
            "No dead end takes fewer.\nuse key\nuse item/key\n\n",
        ],
    );
    folder.write("steps", &printed);
    folder.ok("replay . steps");

    folder.script(&WELL.replace("take key", "drop key"));
    assert_has(&folder.fails("solve"), &["# No ending can be reached"]);
}

#[test]
fn past_its_budget_it_says_that_it_could_not_decide() {
    let folder = Folder::game(
        &puzzles::script(10, Style::Corridor, None, 0).replace(
            "character ada \"Ada\"\n",
            "room hall \"Hall\":\n    exit out \"out\" to r0\n",
        ),
        "locales: [{ id: en }]",
    );
    let output = folder.run(&["solve", "--budget", "0.0002"]);
    assert_eq!(output.status, 3, "{}", output.out);
    assert_has(&output.out, &["Could not decide"]);
    assert!(!output.out.contains("never shown"), "{}", output.out);
    folder.ok("solve");
}

#[test]
fn a_caption_and_an_interrupted_ambient_line_are_not_called_never_shown() {
    let script = r#"
var lit = false
room hall "Hall":
    ambient:
        if not lit:
            wait 4
            if lit:
                "Who lit that?"
    label later "Three days later" hidden
    object bed "bed":
        on look:
            set lit = true
        on use:
            show later
            "Zzz."
            hide later
            end
"#;
    let folder = Folder::game(script, "locales: [{ id: en }]");
    let printed = folder.ok("solve");
    assert!(
        !printed.contains("never shown") && !printed.contains("Three days"),
        "{printed}"
    );
    let game = folder.project().game;
    let (caption, _) = game
        .lines
        .iter()
        .find(|(_, line)| line.text == "Three days later")
        .unwrap();
    let staged = solve::find(&game, caption, USUAL_BUDGET).unwrap();
    assert!(
        staged.state.story.hidden.iter().all(|hidden| !hidden)
            && staged.state.main.speech.is_some()
    );
}
