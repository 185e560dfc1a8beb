//! Takes a screenshot of every line where a player comes upon it, with no display. The `shots`
//! command uses it, and so does the browser kit: the HTML file in which a translator works.
//!
//! The solver, which searches the ways to play the game, finds a game state that shows each line,
//! and worker threads draw those states as they arrive.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, sync_channel};

use foldhash::HashSet;
use image::RgbaImage;

use crate::diagnostic::{Problems, Result};
use crate::game::{Game, LineRef};
use crate::geometry::Point;
use crate::locale::{EngineText, LanguageIndex, LineKey};
use crate::project::{Project, TextRef};
use crate::sim::{Facts, Reply, State, Utterance, Words};
use crate::solve::{self, LineRoute, Miss, Staged, USUAL_BUDGET};
use crate::text::SystemFonts;
use crate::ui::{Page, Settings, ShownText, SlotState, TextSpeed, Ui, View, Window};

/// A screenshot of one text in one language.
pub struct Shot {
    pub language: LanguageIndex,
    /// Which text it shows, where that is, and whether it fits.
    pub shown: ShownText,
    pub picture: RgbaImage,
    /// The room and any open menu. Pictures that share these have most of their pixels in common.
    pub setting: (crate::game::RoomId, Option<Page>),
}

/// The result of [`capture_lines`].
pub struct Captures<T> {
    /// What the caller made of each screenshot, in no particular order.
    pub results: Vec<T>,
    /// The lines that have no screenshot because the solver found no way to them, each with why.
    pub unshown: Vec<(LineRef, Miss)>,
}

/// A text for a worker thread to draw.
enum Job {
    /// A line of the game, with the route that the solver found to it.
    Line(LineRef, LineRoute),
    /// A text that the interface shows whatever the story's state, with a state to draw behind it.
    Menu(TextRef, Box<State>),
}

/// Returns the default size of a screenshot: the game's own size, or the least whole multiple of it
/// that is at least 720 high.
pub fn default_size(game: &Game) -> Point {
    game.size * (720.0 / game.size.y).ceil()
}

/// Takes a screenshot of `size` pixels for each text whose key `is_wanted`, in each of `languages`.
/// Each is passed to `process` on a worker thread, and only the result is kept, so the pictures
/// need not fit in memory together.
pub fn capture_lines<T: Send>(
    project: &Project,
    languages: &[LanguageIndex],
    size: Point,
    is_wanted: &dyn Fn(LineKey) -> bool,
    process: &(dyn Fn(Shot) -> Result<T> + Sync),
) -> Result<Captures<T>> {
    let game = &*project.game;
    let (jobs, queue) = sync_channel::<Job>(256);
    let queue = Mutex::new(queue);
    std::thread::scope(|threads| {
        let work = || {
            let results = run_worker(project, languages, size, &queue, process);
            // After a failure the remaining jobs are discarded, so the solver never blocks on the
            // queue.
            while next_job(&queue).is_some() {}
            results
        };
        let workers: Vec<_> = (0..rayon::current_num_threads())
            .map(|_| threads.spawn(work))
            .collect();
        let (mut queued, mut backdrop) = (HashSet::default(), None);
        // All uses of one text share a picture, unless they are translated separately.
        let mut is_new = |subject: TextRef| {
            languages.iter().fold(false, |is_new, &language| {
                let key = project.key_of(language, subject);
                (is_wanted(key) && queued.insert((language, key))) | is_new
            })
        };
        let route = solve::winning_steps(game, USUAL_BUDGET / 4).unwrap_or_default();
        let findings = solve::survey(game, &[&route], USUAL_BUDGET, &mut |line, line_route| {
            let speakers = game.speakers(&game.lines[line]);
            if is_new(TextRef::Line(line, speakers.first().copied())) {
                _ = jobs.send(Job::Line(line, line_route.clone()));
            }
            if backdrop.is_none() && game.lines[line].speaker().is_none() {
                backdrop = line_route.stage(game, line);
            }
        });
        // Menus are drawn over the first scene that shows a text with no speaker.
        let state = backdrop.map_or_else(|| State::start(game, 0).0, |staged| staged.state);
        let missed: HashSet<LineRef> = findings.unshown.iter().map(|&(line, _)| line).collect();
        let others = game
            .lines
            .ids()
            .filter(|line| game.lines[*line].speaker().is_none() && !missed.contains(line))
            .map(|line| TextRef::Line(line, None));
        for subject in others
            .chain(EngineText::ALL.iter().copied().map(TextRef::Engine))
            .filter(|&subject| is_new(subject))
        {
            _ = jobs.send(Job::Menu(subject, Box::new(state.clone())));
        }
        drop(jobs);
        let mut results = Vec::new();
        for worker in workers {
            results.extend(
                worker
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))?,
            );
        }
        Ok(Captures {
            results,
            unshown: findings.unshown,
        })
    })
}

/// Waits for the next job. Returns `None` once there are no more.
fn next_job(queue: &Mutex<Receiver<Job>>) -> Option<Job> {
    queue.lock().ok()?.recv().ok()
}

/// Returns the text that `job` is for, and a game state in which it can be shown.
fn stage_job(game: &Game, job: Job) -> Option<(TextRef, Staged)> {
    match job {
        Job::Line(line, line_route) => line_route
            .stage(game, line)
            .map(|staged| (TextRef::Line(line, None), staged)),
        Job::Menu(subject, state) => {
            let mut state = state.into_snapshot();
            let (player, vars) = (state.story.player, state.story.vars.as_slice().into());
            let reply = |reply: Reply| Utterance {
                serial: 0,
                words: Words::Reply(reply),
                speaker: player,
                player,
                vars: std::sync::Arc::clone(&vars),
            };
            // A default reply of the engine is shown by making the player say it.
            state.main.speech = [Reply::Look, Reply::Use, Reply::Talk, Reply::Combine]
                .map(reply)
                .into_iter()
                .find(|said| TextRef::said(game, said) == subject);
            // A character may never be in view, so their name is shown in the history of speech.
            let named = game
                .characters
                .ids()
                .find(|&who| subject == TextRef::Line(game.characters[who].name, None));
            state.history.extend(named.map(|speaker| Utterance {
                speaker,
                ..reply(Reply::Look)
            }));
            Some((
                subject,
                Staged {
                    state: State::frozen(state),
                    pointed: None,
                },
            ))
        }
    }
}

/// Draws jobs from `queue` in each of `languages` until there are no more, and returns what
/// `process` made of the pictures. It is the body of one worker thread.
fn run_worker<T>(
    project: &Project,
    languages: &[LanguageIndex],
    size: Point,
    queue: &Mutex<Receiver<Job>>,
    process: &dyn Fn(Shot) -> Result<T>,
) -> Result<Vec<T>> {
    // This computer's fonts are left out, so that a missing glyph shows as it might for a player.
    let mut uis: Vec<Ui> = languages
        .iter()
        .map(|_| Ui::with_fonts(project, SystemFonts::Never))
        .collect();
    let window = Window { size, density: 1.0 };
    let has_sound = project
        .files
        .iter()
        .any(|name| crate::assets::is_sound(name));
    crate::sdl::with_offscreen_renderer(size, |camera| {
        let mut results = Vec::new();
        while let Some(job) = next_job(queue) {
            let Some((subject, Staged { state, pointed })) = stage_job(&project.game, job) else {
                continue;
            };
            // The slots and settings are made up so that every text of the menus appears somewhere.
            let saved = SlotState::Saved {
                state: Box::new(state.clone()),
                date: "2000-01-31 12:00".to_owned(),
            };
            let text_speed = TextSpeed::ALL
                .into_iter()
                .find(|speed| subject == TextRef::Engine(speed.label()));
            let mut settings = Settings::default();
            settings.text_speed = text_speed.unwrap_or_default();
            let slots = [saved.clone(), saved, SlotState::Damaged, SlotState::Newer];
            for (ui, &language) in uis.iter_mut().zip(languages) {
                let view = View {
                    slots: &slots,
                    has_sound,
                    ..View::plain(project, &state, language, &settings)
                };
                let Some(shown) = ui.seek(&view, window, subject, pointed) else {
                    continue;
                };
                let picture = camera(&ui.draw(&view, window))?;
                Problems::into_result(ui.take_problems(), ())?;
                results.push(process(Shot {
                    language,
                    shown,
                    picture,
                    setting: (state.story.view(), ui.page()),
                })?);
            }
        }
        Ok(results)
    })
}
