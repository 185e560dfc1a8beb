//! Hints, as a player asks for them.

use dragoman::internals::sim::{Command, Target};
use dragoman::internals::ui::{Page, Press};
use sdl2::keyboard::Keycode;

use crate::support::player::{Device, Player};
use crate::support::{Folder, MANIFEST, repository};

const LOCALE: &str = "locales: [{ id: en }, { id: fr }]\nlines:\n  - { en: Try the mat., fr: Essayez le paillasson. }\n";
const SCRIPT: &str = r#"
item key "key"
room hall "Hall":
    object mat "mat":
        on use:
            hide mat
            take key
    object well "well":
        on use key:
            drop key
    object door "door":
        on use key:
            end
"#;
const HINTS: &str = "hint \"Try the mat.\" if shown mat\nhint \"Keys open doors.\"\n";

impl Player {
    /// Waits for the solver. `None` if it answers with a message.
    fn pointed(&mut self) -> Option<Command> {
        while self.app.hinted_command().is_none() && self.app.ui().page().is_none() {
            assert!(self.wake_in.is_some(), "the answer would never be shown");
            std::thread::sleep(std::time::Duration::from_millis(1));
            self.wait(0);
        }
        self.app.hinted_command()
    }
}

#[test]
fn doing_what_the_hints_point_at_wins_the_demo() {
    let folder = Folder::copy_of(repository());
    let (mut player, mut asked) = (Player::new(&folder, "en"), 0);
    player.settle();
    for steps in 0.. {
        if player.app.hinted_command().is_none() && !player.app.is_finding_hint() {
            player.press(Press::Hint);
            asked += 1;
            if player.app.ui().page().is_some() {
                player.press(Press::ShowMe);
            }
        }
        let command = player.pointed().unwrap();
        let step = dragoman::internals::tools::replay::step_for(
            &player.app.project().game,
            &player.app.state().story,
            command,
        );
        player.begin(&step);
        player.settle();
        if player.app.state().story.ended {
            // The way to a deed is pointed out without asking again.
            return assert!(asked < steps);
        }
        assert!(steps < 120);
    }
}

#[test]
fn the_solver_points_with_no_help_from_the_author_and_owns_up_to_a_dead_end() {
    let folder = Folder::game(SCRIPT, LOCALE);
    let mut player = Player::new(&folder, "en");
    let (accent, mat) = (
        player.app.project().game.theme.accent.0,
        player.target("mat"),
    );
    let accent = [accent[0], accent[1], accent[2]];
    assert_eq!(player.count(accent), 0);
    player.key(Keycode::I);
    assert!(matches!(player.pointed(), Some(Command::Act(action)) if action.target == mat));
    assert!(player.count(accent) > 2000);
    player.play("use mat");
    assert_eq!(player.app.hinted_command(), None);
    player.key(Keycode::I);
    assert!(
        matches!(player.pointed(), Some(Command::Act(action)) if action.with.map(Target::Item) == Some(player.target("key")))
    );
    player.play("use key on well");
    player.key(Keycode::I);
    assert_eq!(
        (player.pointed(), player.app.ui().page()),
        (None, Some(Page::NoHint(true)))
    );
}

#[test]
fn the_authors_hints_come_first_and_are_translated() {
    let folder = Folder::game(&(SCRIPT.to_owned() + HINTS), LOCALE);
    for device in [Device::Mouse, Device::Touch, Device::Gamepad] {
        let mut player = Player::new(&folder, "fr");
        player.device = device;
        player.press(Press::Hint);
        let (project, shown) = (player.app.project(), player.app.ui().texts());
        let read: Vec<String> = shown
            .iter()
            .map(|text| project.text(player.app.language(), text.subject, &[]).text)
            .collect();
        assert_eq!(
            read,
            [
                "Indice",
                "Essayez le paillasson.",
                "Un autre indice",
                "Montrez-moi"
            ]
        );
        player.press(Press::OtherHint(1));
        player.press(Press::ShowMe);
        assert!(player.pointed().is_some());
        player.play("use mat");
        player.press(Press::Hint);
        assert_eq!(player.app.ui().page(), Some(Page::Hint(1)));
    }
}

#[test]
fn an_author_can_keep_to_their_own_hints_or_have_none() {
    let folder = Folder::game(&(SCRIPT.to_owned() + HINTS), LOCALE);
    folder.write("data/game.yaml", format!("{MANIFEST}hints: written\n"));
    let mut player = Player::new(&folder, "en");
    player.press(Press::Hint);
    assert_eq!(
        (player.app.ui().page(), player.app.ui().find(Press::ShowMe)),
        (Some(Page::Hint(0)), None)
    );
    for off in ["off", "false"] {
        folder.write("data/game.yaml", format!("{MANIFEST}hints: {off}\n"));
        let mut player = Player::new(&folder, "en");
        player.key(Keycode::I);
        assert_eq!(
            (
                player.app.ui().find(Press::Hint),
                player.app.ui().page(),
                player.app.is_finding_hint()
            ),
            (None, None, false)
        );
    }
}
