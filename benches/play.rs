//! What a player or translator waits for, from the input to the draw list, with saves on a real disk.
//!
//! `cargo bench --bench play [-- LINES... plain|long|cjk|alike... puzzles]`. It needs Debian's fonts-noto-cjk.

mod support;

use std::fs;
use std::path::Path;
use std::time::Duration;

use dragoman::Assets;
use dragoman::internals::app::{App, FolderStorage, HostEvent, Options};
use dragoman::internals::game::{Id, LineRef};
use dragoman::internals::geometry::Point;
use dragoman::internals::project::TextRef;
use dragoman::internals::sim::Facts;
use dragoman::internals::text::Edit;
use dragoman::internals::tools::correct::store;
use dragoman::internals::tools::sync;
use dragoman::internals::ui::{Input, Key, Page, Press, SaveSlot, Window};
use support::table::{Figures, compare};
use support::{median, time, write};

const WINDOW: Window = Window {
    size: Point::new(1280.0, 720.0),
    density: 1.0,
};
const RUNS: u8 = 5;

struct Player(App);

impl Player {
    fn start(assets: &Assets, folder: &Path, room: &str) -> Self {
        let options = Options {
            language: Some("de".to_owned()),
            room: Some(room.to_owned()),
            translation_writer: Some(store),
            ..Options::default()
        };
        let mut app = App::new(
            assets.clone(),
            options,
            Box::new(FolderStorage(folder.join("saves"))),
        )
        .unwrap();
        app.frame(Duration::ZERO, &[], WINDOW);
        Self(app)
    }

    fn send(&mut self, input: Input) -> f64 {
        let taken = time(|| {
            _ = self
                .0
                .frame(Duration::ZERO, &[HostEvent::Input(input)], WINDOW)
        });
        assert_eq!(self.0.ui().notices.problems(), None);
        taken
    }

    fn key(&mut self, key: Key) -> f64 {
        self.send(Input::Key(key))
    }

    fn type_in(&mut self, text: &str) -> f64 {
        self.send(Input::Edit(Edit::Type(text.to_owned())))
    }

    fn press(&mut self, press: Press) -> f64 {
        let at = self.0.ui().find(press).unwrap();
        self.send(Input::Click {
            at,
            is_secondary: false,
        })
    }

    fn skip_talk(&mut self) {
        while !self.0.state().is_free() {
            self.0.frame(Duration::from_millis(200), &[], WINDOW);
        }
    }

    /// By the first exit that leads anywhere but the demo's quay, which is wider than the screen.
    /// A second press on one leaves at once.
    fn change_room(&mut self) -> f64 {
        let (story, game) = (self.0.state().story.clone(), self.0.project().game.clone());
        let mut exits = story
            .targets(&game)
            .into_iter()
            .filter(|target| target.is_exit(&game) && target.id(&game) != "front")
            .map(Press::Target);
        let leave = |exit: Press| {
            self.0.ui().find(exit)?;
            let mut taken = self.press(exit);
            if self.0.state().approach.is_some() {
                taken += self.press(exit);
            }
            self.skip_talk();
            (self.0.state().story.room() != story.room()).then_some(taken)
        };
        exits.find_map(leave).unwrap()
    }

    fn use_slot(&mut self, page: Page, press: Press) -> f64 {
        self.key(Key::Menu) + self.press(Press::Open(page)) + self.press(press)
    }

    /// The time to list the lines, to find `line` among them, and to go to it, which is NaN if the
    /// search gives up.
    fn go_to(&mut self, line: LineRef) -> [f64; 3] {
        let subject = TextRef::Line(line, None);
        let id = self.0.project().id_of(self.0.language(), subject).unwrap();
        let [listing, searching, going] = [
            self.key(Key::FindLine),
            self.type_in(&id),
            self.key(Key::Confirm),
        ];
        let (game, texts) = (&self.0.project().game, self.0.ui().texts());
        let is_shown = texts
            .iter()
            .any(|text| text.subject.base(game) == subject.base(game));
        [listing, searching, if is_shown { going } else { f64::NAN }]
    }
}

fn measure(folder: &Path, lines: Option<&[Vec<String>; 2]>) -> Figures {
    let room = if lines.is_some() { "r0" } else { "kitchen" };
    let mut assets = Assets::folder(folder);
    assets.cache_folder = Some(folder.join("cache"));
    sync::run(&assets, folder, &sync::Options::default()).unwrap();
    let mut figures = Figures::new();
    let mut add = |name: &str, job: &mut dyn FnMut(u8) -> f64| {
        figures.push((name.to_owned(), median((1..=RUNS).map(job)), None))
    };
    add("a later launch", &mut |_| {
        let mut player = None;
        time(|| player = Some(Player::start(&assets, folder, room)))
    });
    let mut player = Player::start(&assets, folder, room);
    player.skip_talk();
    add("a change of room", &mut |_| player.change_room());
    add("saving, through the menus", &mut |slot| {
        player.use_slot(Page::Save, Press::Save(SaveSlot(slot)))
    });
    add("loading, through the menus", &mut |slot| {
        player.use_slot(Page::Load, Press::Load(SaveSlot(slot % 3 + 1)))
    });

    let game = player.0.project().game.clone();
    let spoken: Vec<LineRef> = game.spoken().map(|(line, _)| line).collect();
    let far = |run: u8| spoken[spoken.len() - 1 - usize::from(run)];
    add("listing the lines", &mut |run| {
        player.key(Key::Reload);
        player.go_to(far(run))[0]
    });
    add("searching them", &mut |run| player.go_to(far(run))[1]);
    add("going to one of the last", &mut |run| {
        player.go_to(far(run))[2]
    });
    player.go_to(spoken[0]);
    add("saving a translation", &mut |run| {
        player.key(Key::EditText);
        player.type_in(&format!("Neu {run}"));
        player.key(Key::Confirm)
    });
    let mut edit = |name: &str, old: &str, new: &str| {
        let text = fs::read_to_string(folder.join(name)).unwrap();
        assert!(text.contains(old));
        write(folder.join(name), text.replacen(old, new, 1));
        player.key(Key::Reload)
    };
    add("reloading a translation", &mut |_| {
        edit("locale.yaml", "\"Neu ", "\"Neu und ")
    });
    let script = &game.sources[game.lines[LineRef::new(game.lines.count() - 1)]
        .origin
        .source]
        .name;
    add("reloading a script", &mut |_| edit(script, "\n", "\n\n"));
    add("a change of language", &mut |_| {
        player.key(Key::NextLanguage)
    });
    figures
}

fn main() {
    compare(measure);
}
