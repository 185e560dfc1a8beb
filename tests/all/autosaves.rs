//! The autosaves: that the furthest progress can always be loaded, and which save Continue opens.
//!
//! In the test game, progress is the number of levers that have been pulled.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Barrier;

use dragoman::diagnostic::Result;
use dragoman::internals::app::{App, FolderStorage, HostEvent, MemoryStorage, Options, Storage};
use dragoman::internals::ui::{Page, Press, SaveSlot};
use sdl2::keyboard::Keycode;

use crate::support::Folder;
use crate::support::player::{Device, Player};

const LEVERS: usize = 6;
const MAX_AUTOSAVES: usize = 5;
const YEAR_IN_MILLISECONDS: i64 = 365 * 24 * 3600 * 1000;

/// The contents of a save folder, by file name.
type Files = BTreeMap<String, Vec<u8>>;

/// A save folder that several windows can share, with a clock that the test sets.
#[derive(Clone, Default)]
struct Disk {
    memory: MemoryStorage,
    clock: Rc<Cell<i64>>,
    /// The files after each write, which are all the states that a killed game can leave.
    snapshots: Rc<RefCell<Vec<Files>>>,
}

impl Storage for Disk {
    fn read(&self, game: &str, name: &str) -> Result<Option<Vec<u8>>> {
        self.memory.read(game, name)
    }

    fn write(&mut self, game: &str, name: &str, bytes: &[u8]) -> Result<()> {
        self.memory.write(game, name, bytes)?;
        self.snapshots.borrow_mut().push(self.files());
        Ok(())
    }

    fn now(&self) -> i64 {
        self.clock.replace(self.clock.get() + 1)
    }
}

impl Disk {
    fn holding(files: Files) -> Self {
        let disk = Self::default();
        disk.memory.files.replace(files);
        disk
    }

    fn files(&self) -> Files {
        self.memory.files.borrow().clone()
    }

    fn count_autosaves(&self) -> usize {
        let names = self.files().into_keys();
        names.filter(|name| name.starts_with("auto")).count()
    }

    /// Rewrites the save `name` as released engines wrote it, with no sequence number.
    fn remove_sequence(&self, name: &str) {
        let mut files = self.memory.files.borrow_mut();
        let mut save: serde_json::Value = serde_json::from_slice(&files[name]).unwrap();
        save.as_object_mut().unwrap().remove("sequence");
        files.insert(name.to_owned(), save.to_string().into());
    }
}

/// The test game, and the save folder that it is played with.
struct Computer {
    game: Rc<Folder>,
    disk: Disk,
}

impl Computer {
    fn new() -> Self {
        let vars = (1..=LEVERS).map(|n| format!("var pulled{n} = false\n"));
        let levers = (1..=LEVERS).map(|n| {
            format!("    object lever{n} \"lever\":\n        on use:\n            set pulled{n} = true\n")
        });
        let script = format!(
            "{}room hall \"Hall\":\n{}",
            vars.collect::<String>(),
            levers.collect::<String>()
        );
        Self {
            game: Rc::new(Folder::game(&script, "locales: [en]")),
            disk: Disk::default(),
        }
    }

    /// Returns a computer with the same game, whose save folder starts as `files`.
    fn with_files(&self, files: Files) -> Self {
        Self {
            game: Rc::clone(&self.game),
            disk: Disk::holding(files),
        }
    }

    fn launch(&self, options: Options) -> Player {
        let app = App::new(self.game.assets(), options, Box::new(self.disk.clone()));
        Player::around(app.unwrap(), self.disk.memory.clone())
    }

    fn title_screen(&self) -> Player {
        self.launch(Options::default())
    }

    /// Opens a window as `--new-game` does.
    fn new_game(&self) -> Player {
        self.launch(Options {
            skips_title: true,
            ..Options::default()
        })
    }

    /// Opens a window and presses Continue.
    fn continued(&self) -> Player {
        let mut player = self.title_screen();
        player.press(Press::Continue);
        player
    }

    /// Returns the levers pulled in each autosave of the Load menu, from top to bottom.
    fn autosaves(&self) -> Vec<String> {
        let mut menu = self.title_screen();
        menu.press(Press::Open(Page::Load));
        let mut offered = Vec::new();
        for _ in 0..20 {
            menu.key(Keycode::TAB);
            offered.extend(menu.app.ui().focus());
        }
        let load = |slot: SaveSlot| {
            let mut player = self.with_files(self.disk.files()).title_screen();
            player.press(Press::Open(Page::Load));
            player.press(Press::Load(slot));
            pulled(&player)
        };
        SaveSlot::all()
            .filter(|&slot| !(1..=8).contains(&slot.0) && offered.contains(&Press::Load(slot)))
            .map(load)
            .collect()
    }
}

/// Pulls each of `levers`, such as `"13"`, and has the game autosave after each.
fn pull(player: &mut Player, levers: &str) {
    for lever in levers.chars() {
        player.play(&format!("use lever{lever}"));
        player.host(0, &[HostEvent::Unfocused]);
    }
}

/// Returns the numbers of the levers that have been pulled, such as `"13"`.
fn pulled(player: &Player) -> String {
    (1..=LEVERS)
        .filter(|n| player.var(&format!("pulled{n}")) == 1)
        .map(|n| n.to_string())
        .collect()
}

fn save(player: &mut Player, slot: u8) {
    player.press(Press::Open(Page::Pause));
    player.press(Press::Open(Page::Save));
    player.press(Press::Save(SaveSlot(slot)));
}

fn load(player: &mut Player, slot: SaveSlot) {
    player.press(Press::Open(Page::Pause));
    player.press(Press::Open(Page::Load));
    player.press(Press::Load(slot));
}

#[test]
fn progress_outlasts_any_amount_of_play_from_an_old_slot_or_a_new_game() {
    let detours: [fn(&Computer) -> Player; 3] = [
        |computer| {
            let mut player = computer.continued();
            load(&mut player, SaveSlot(1));
            player
        },
        Computer::new_game,
        |computer| {
            let mut player = computer.title_screen();
            player.press(Press::NewGame);
            player.press(Press::Confirm);
            player
        },
    ];
    for detour in detours {
        let computer = Computer::new();
        let mut player = computer.new_game();
        save(&mut player, 1);
        pull(&mut player, "123");

        pull(&mut detour(&computer), "66666666");
        for _ in 0..MAX_AUTOSAVES {
            pull(&mut computer.continued(), "6");
        }
        assert_eq!(computer.autosaves(), ["6", "123"]);
    }
}

#[test]
fn the_furthest_progress_outlasts_any_number_of_restarts_and_a_kill_at_any_moment() {
    let computer = Computer::new();
    pull(&mut computer.new_game(), "1234");
    computer.disk.snapshots.take();
    // The first of these is played for far longer than the game that got furthest.
    for levers in ["565656565656", "1", "2", "3", "4", "12", "13", "14", "6"] {
        pull(&mut computer.new_game(), levers);
    }
    assert_eq!(computer.disk.count_autosaves(), MAX_AUTOSAVES);
    // The latest comes first, and then the furthest.
    assert_eq!(computer.autosaves(), ["6", "1234", "56", "14", "13"]);

    let furthest = &computer.disk.files()["auto.save"];
    for files in computer.disk.snapshots.take() {
        assert!(files.values().any(|bytes| bytes == furthest));
    }
}

#[test]
fn two_windows_that_write_in_turn_each_keep_an_autosave() {
    let computer = Computer::new();
    pull(&mut computer.new_game(), "1");
    let (mut first, mut stale) = (computer.continued(), computer.continued());
    for lever in ["2", "3", "4", "5", "5", "5"] {
        pull(&mut first, lever);
        pull(&mut stale, "6");
    }
    assert_eq!(computer.autosaves(), ["16", "12345"]);
    pull(&mut first, "5");
    assert_eq!(pulled(&computer.continued()), "12345");
}

#[test]
fn two_windows_that_write_at_the_same_moment_do_not_take_the_same_file() {
    let computer = Computer::new();
    let (game, barrier) = (&*computer.game, Barrier::new(2));
    for _ in 0..10 {
        let saves = tempfile::tempdir().unwrap();
        let play_and_quit = |step: &str| {
            let options = Options {
                skips_title: true,
                ..Options::default()
            };
            let storage = Box::new(FolderStorage(saves.path().to_owned()));
            let app = App::new(game.assets(), options, storage).unwrap();
            let mut player = Player::around(app, MemoryStorage::default());
            player.play(step);
            barrier.wait();
            player.host(0, &[HostEvent::Quit]);
        };
        std::thread::scope(|threads| {
            threads.spawn(|| play_and_quit("use lever1"));
            threads.spawn(|| play_and_quit("use lever2"));
        });
        let read = |entry: std::io::Result<std::fs::DirEntry>| {
            let entry = entry.unwrap();
            let name = entry.file_name().into_string().unwrap();
            (name, std::fs::read(entry.path()).unwrap())
        };
        let files = saves.path().read_dir().unwrap().map(read).collect();
        let mut autosaves = computer.with_files(files).autosaves();
        autosaves.sort();
        assert_eq!(autosaves, ["1", "2"]);
    }
}

#[test]
fn play_that_only_goes_forward_keeps_one_autosave() {
    let computer = Computer::new();
    for _ in 0..3 {
        pull(&mut computer.new_game(), "1");
    }
    for (slot, lever) in [(1, "2"), (2, "3")] {
        // Continue opens the slot, which holds the same point of the story as the autosave.
        save(&mut computer.continued(), slot);
        pull(&mut computer.continued(), lever);
    }
    assert_eq!(computer.autosaves(), ["123"]);
}

#[test]
fn going_back_to_the_autosave_keeps_the_play_since_then() {
    let computer = Computer::new();
    let mut player = computer.new_game();
    pull(&mut player, "1");
    player.play("use lever2");
    load(&mut player, SaveSlot::AUTO);
    player.host(0, &[HostEvent::Quit]);
    assert_eq!(computer.autosaves(), ["1", "12"]);
}

#[test]
fn every_device_can_load_the_last_autosave_of_a_full_menu_and_continue_then_opens_it() {
    let computer = Computer::new();
    for levers in ["123", "1", "2", "3", "4"] {
        pull(&mut computer.new_game(), levers);
    }
    let mut player = computer.continued();
    for slot in 1..=8 {
        save(&mut player, slot);
    }
    for device in [
        Device::Mouse,
        Device::Touch,
        Device::Keyboard,
        Device::Gamepad,
    ] {
        let computer = computer.with_files(computer.disk.files());
        let mut player = computer.title_screen();
        player.device = device;
        player.press(Press::Open(Page::Load));
        player.press(Press::Load(SaveSlot::all().last().unwrap()));
        assert_eq!(pulled(&player), "1", "{device:?}");
        player.host(0, &[HostEvent::Quit]);
        assert_eq!(pulled(&computer.continued()), "1", "{device:?}");
    }
}

#[test]
fn continue_opens_the_save_written_last_whatever_the_clock_said() {
    let computer = Computer::new();
    let mut player = computer.new_game();
    computer.disk.clock.set(100 * YEAR_IN_MILLISECONDS);
    pull(&mut player, "1");
    save(&mut player, 1);

    computer.disk.clock.set(50 * YEAR_IN_MILLISECONDS);
    pull(&mut player, "2");
    assert_eq!(pulled(&computer.continued()), "12");

    computer.disk.clock.set(0);
    player.play("use lever3");
    save(&mut player, 2);
    assert_eq!(pulled(&computer.continued()), "123");
}

#[test]
fn continue_opens_the_autosave_of_a_released_engine_until_something_else_is_saved() {
    let computer = Computer::new();
    let mut player = computer.new_game();
    computer.disk.clock.set(100 * YEAR_IN_MILLISECONDS);
    save(&mut player, 1);
    computer.disk.clock.set(0);
    pull(&mut player, "12");
    computer.disk.remove_sequence("slot-1.save");
    computer.disk.remove_sequence("auto.save");
    assert_eq!(pulled(&computer.continued()), "12");

    pull(&mut computer.new_game(), "6");
    assert_eq!(pulled(&computer.continued()), "6");
    assert_eq!(computer.autosaves(), ["6", "12"]);

    // The player goes back to the released engine for a while.
    computer.disk.remove_sequence("auto.save");
    assert_eq!(pulled(&computer.continued()), "12");
}

#[test]
fn a_damaged_autosave_is_replaced_and_a_newer_engines_is_left() {
    let newer = br#"{"format": 1000}"#.to_vec();
    let computer = Computer::new().with_files(Files::from([
        ("auto.save".to_owned(), newer.clone()),
        ("auto-2.save".to_owned(), b"{".to_vec()),
    ]));
    let mut player = computer.new_game();
    pull(&mut player, "12");
    assert_eq!(player.problems(), "");
    assert_eq!(computer.autosaves(), ["12"]);
    assert_eq!(computer.disk.count_autosaves(), 2);
    assert_eq!(computer.disk.files()["auto.save"], newer);
}
