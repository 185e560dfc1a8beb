//! Photographs every line where a player comes upon it, with no display.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, sync_channel};

use foldhash::HashSet;
use image::RgbaImage;

use crate::diagnostic::{Problems, Result};
use crate::game::{Game, LineRef};
use crate::geometry::Point;
use crate::locale::{EngineText, LanguageIndex, LineKey};
use crate::project::{Project, Subject};
use crate::sim::{Facts, Reply, State, Utterance, Words};
use crate::solve::{self, Miss, Scene, Staged, USUAL_BUDGET};
use crate::text::SystemFonts;
use crate::ui::{Page, Settings, Shown, SlotState, TextSpeed, Ui, View, Window};

pub struct Shot {
    pub language: LanguageIndex,
    pub shown: Shown,
    pub picture: RgbaImage,
    /// The same for pictures of one room or menu, which have much in common.
    pub setting: (crate::game::RoomId, Option<Page>),
}

pub struct Roll<T> {
    /// In no set order.
    pub developed: Vec<T>,
    /// The lines that no way was found to.
    pub unshown: Vec<(LineRef, Miss)>,
}

enum Job {
    Line(LineRef, Scene),
    /// A text that menus show, in any state.
    Menu(Subject, Box<State>),
}

/// The game's own size, or a multiple of it if that is under 720 high.
pub fn usual_size(game: &Game) -> Point {
    game.size * (720.0 / game.size.y).ceil()
}

/// Takes a picture of each text that `is_wanted` in each of `languages`, and keeps what `develop` makes of it.
pub fn photograph<T: Send>(
    project: &Project,
    languages: &[LanguageIndex],
    size: Point,
    is_wanted: &dyn Fn(LineKey) -> bool,
    develop: &(dyn Fn(Shot) -> Result<T> + Sync),
) -> Result<Roll<T>> {
    let game = &*project.game;
    let (jobs, queue) = sync_channel::<Job>(256);
    let queue = Mutex::new(queue);
    std::thread::scope(|threads| {
        let work = || {
            let developed = work(project, languages, size, &queue, develop);
            // After a failure the rest is thrown away, so that the search is not left waiting.
            while next(&queue).is_some() {}
            developed
        };
        let workers: Vec<_> = (0..rayon::current_num_threads())
            .map(|_| threads.spawn(work))
            .collect();
        let (mut met, mut latest) = (HashSet::default(), None);
        // The uses of one text share a picture, unless they are translated apart.
        let mut is_new = |subject: Subject| {
            languages.iter().fold(false, |is_new, &language| {
                let key = project.key_of(language, subject);
                (is_wanted(key) && met.insert((language, key))) | is_new
            })
        };
        let route = solve::winning_steps(game, USUAL_BUDGET / 4).unwrap_or_default();
        let findings = solve::survey(game, &[&route], USUAL_BUDGET, &mut |line, scene| {
            let speakers = game.speakers(&game.lines[line]);
            if is_new(Subject::Line(line, speakers.first().copied())) {
                _ = jobs.send(Job::Line(line, scene.clone()));
            }
            if latest.is_none() && game.lines[line].speaker().is_none() {
                latest = scene.stage(game, line);
            }
        });
        let state = latest.map_or_else(|| State::start(game, 0).0, |staged| staged.state);
        let missed: HashSet<LineRef> = findings.unshown.iter().map(|&(line, _)| line).collect();
        let others = game
            .lines
            .ids()
            .filter(|line| game.lines[*line].speaker().is_none() && !missed.contains(line))
            .map(|line| Subject::Line(line, None));
        for subject in others
            .chain(EngineText::ALL.iter().copied().map(Subject::Engine))
            .filter(|&subject| is_new(subject))
        {
            _ = jobs.send(Job::Menu(subject, Box::new(state.clone())));
        }
        drop(jobs);
        let mut developed = Vec::new();
        for worker in workers {
            developed.extend(
                worker
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))?,
            );
        }
        Ok(Roll {
            developed,
            unshown: findings.unshown,
        })
    })
}

fn next(queue: &Mutex<Receiver<Job>>) -> Option<Job> {
    queue.lock().ok()?.recv().ok()
}

/// What a job is to show, and in which state.
fn stage(game: &Game, job: Job) -> Option<(Subject, Staged)> {
    match job {
        Job::Line(line, scene) => scene
            .stage(game, line)
            .map(|staged| (Subject::Line(line, None), staged)),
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
            state.main.speech = [Reply::Look, Reply::Use, Reply::Talk, Reply::Combine]
                .map(reply)
                .into_iter()
                .find(|said| Subject::said(game, said) == subject);
            // Someone who is never in view is named in the history.
            let named = game
                .characters
                .ids()
                .find(|&who| subject == Subject::Line(game.characters[who].name, None));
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

fn work<T>(
    project: &Project,
    languages: &[LanguageIndex],
    size: Point,
    queue: &Mutex<Receiver<Job>>,
    develop: &dyn Fn(Shot) -> Result<T>,
) -> Result<Vec<T>> {
    // With no help from this computer's fonts, a missing letter shows as it might to a player.
    let mut uis: Vec<Ui> = languages
        .iter()
        .map(|_| Ui::with_fonts(project, SystemFonts::Never))
        .collect();
    let window = Window { size, density: 1.0 };
    let has_sound = project
        .files
        .iter()
        .any(|name| crate::assets::is_sound(name));
    crate::sdl::with_camera(size, |camera| {
        let mut developed = Vec::new();
        while let Some(job) = next(queue) {
            let Some((subject, Staged { state, pointed })) = stage(&project.game, job) else {
                continue;
            };
            let saved = SlotState::Saved {
                state: Box::new(state.clone()),
                date: "2000-01-31 12:00".to_owned(),
            };
            let text_speed = TextSpeed::ALL
                .into_iter()
                .find(|speed| subject == Subject::Engine(speed.label()));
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
                Problems::or(ui.take_problems(), ())?;
                developed.push(develop(Shot {
                    language,
                    shown,
                    picture,
                    setting: (state.story.view(), ui.page()),
                })?);
            }
        }
        Ok(developed)
    })
}
