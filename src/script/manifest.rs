//! `data/game.yaml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::cursor::Word;
use super::lexer::is_word;
use super::sprite::At;
use super::{Compiler, Text};
use crate::assets::is_game_id;
use crate::assets::yaml::{self, Node};
use crate::color::Color;
use crate::game::{Animation, Hinting, Id, LineKind, Theme, Verb};
use crate::geometry::Point;

/// Light colours that are easy to tell apart, for the speech of characters who declare none.
const SPEECH_COLORS: [u32; 6] = [0xffffff, 0xffdf91, 0xa9e4ff, 0xbff2ae, 0xffc2d6, 0xd8c8ff];
/// What steps files start a step with, besides verbs.
const STEP_WORDS: [&str; 7] = ["choose", "close", "play", "lang", "save", "load", "shot"];
const USUAL_SIZE: [u32; 2] = [1280, 720];

#[derive(Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Manifest {
    /// Names the folder of players' saves, like org.example.cellar.
    id: String,
    /// In the base language.
    title: String,
    /// One to three numbers, like "1.2".
    version: Option<String>,
    /// A square image.
    icon: Option<String>,
    /// The width and height of the screen, in the pixels of the art.
    size: Option<[u32; 2]>,
    start: Start,
    /// Whether to scale images without smoothing.
    #[serde(default)]
    pixel_art: bool,
    /// The name of each verb, by its id.
    #[serde(default)]
    verbs: BTreeMap<String, String>,
    /// Files under data/, tried before the engine's.
    #[serde(default)]
    fonts: Vec<String>,
    #[serde(default)]
    theme: Theme,
    #[serde(default)]
    hints: Hinting,
    #[serde(default)]
    title_screen: TitleScreen,
    #[serde(default)]
    characters: BTreeMap<String, CharacterLook>,
    #[serde(default)]
    items: BTreeMap<String, ItemLook>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct Start {
    room: String,
    player: String,
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct TitleScreen {
    background: Option<String>,
    music: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct CharacterLook {
    image: Option<String>,
    grid: Option<[u32; 2]>,
    #[serde(default)]
    animations: BTreeMap<String, Animation>,
    color: Option<Color>,
    speed: Option<f32>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct ItemLook {
    image: Option<String>,
}

/// What is left to do with `game.yaml` once the scripts have declared their names.
pub(super) struct Pending<'a> {
    source: usize,
    manifest: Manifest,
    root: Node<'a>,
}

impl<'a> Compiler<'a> {
    pub(super) fn begin_manifest(&mut self, source: usize) -> Option<Pending<'a>> {
        self.source = source;
        for verb in ["look", "use", "talk"] {
            self.game.verbs.insert(verb, Verb { name: None });
        }
        let [width, height] = USUAL_SIZE;
        self.game.size = Point::new(width as f32, height as f32);
        let (manifest, root): (Manifest, _) = self.problems.absorb(yaml::typed(self.current()))?;
        let at = At(&root);

        let id = &manifest.id;
        if !is_game_id(id) {
            let hint = "it names the folder of players' saves: use letters, digits and dots, like org.example.cellar";
            self.bad_value(at.under("id"), "this cannot be a game's id", hint);
        }
        self.game.id.clone_from(id);
        let size = manifest.size.unwrap_or(USUAL_SIZE);
        let [width, height] =
            size.map(|side| self.within(side as f32, 64.0..=8192.0, at.under("size")));
        self.game.size = Point::new(width, height);
        self.game.pixel_art = manifest.pixel_art;
        self.game.hinting = manifest.hints;
        self.game.theme = manifest.theme.clone();
        self.within(
            manifest.theme.text_size,
            12.0..=64.0,
            at.under("theme").under("text_size"),
        );
        self.within(
            manifest.theme.corner,
            0.0..=40.0,
            at.under("theme").under("corner"),
        );

        let line = |compiler: &mut Self, text: &str, at: At<'_>, kind: LineKind| {
            if text.trim().is_empty() {
                compiler.bad_value(at, "this text is empty", "write what players should read");
            }
            compiler.add_line(
                &Text {
                    text,
                    context: "",
                    note: "",
                    span: at.span(),
                },
                kind,
                &"game".into(),
            )
        };
        self.game.title = line(self, &manifest.title, at.under("title"), LineKind::Title);
        for (verb, name) in &manifest.verbs {
            let name = Some(line(
                self,
                name,
                at.under("verbs").under(verb),
                LineKind::Name,
            ));
            match self.game.verbs.find(verb) {
                Some(known) => self.game.verbs[known].name = name,
                None if !verb.chars().all(is_word) || STEP_WORDS.contains(&verb.as_str()) => {
                    let hint = format!(
                        "write one word, like pick_up, that is none of: {}",
                        STEP_WORDS.join(", ")
                    );
                    self.bad_value(
                        at.under("verbs").under(verb),
                        "this cannot be a verb's id",
                        &hint,
                    );
                }
                None => _ = self.game.verbs.insert(verb, Verb { name }),
            }
        }
        for (index, font) in manifest.fonts.iter().enumerate() {
            let font = self.use_file(font, at.under("fonts").item(index).span());
            self.game.fonts.push(font);
        }
        self.game.icon = self.image(manifest.icon.as_ref(), at.under("icon"));
        self.game.version = manifest.version.clone().unwrap_or_else(|| "1.0".to_owned());
        let parts: Vec<&str> = self.game.version.split('.').collect();
        if parts.len() > 3
            || !parts.iter().all(|part| {
                (1..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit())
            })
        {
            self.bad_value(
                at.under("version"),
                "app stores cannot take this version",
                "write one to three numbers under 1000, like \"1.2\"",
            );
        }
        let (screen, at_screen) = (&manifest.title_screen, at.under("title_screen"));
        self.game.title_background =
            self.image(screen.background.as_ref(), at_screen.under("background"));
        self.game.title_music = screen
            .music
            .as_ref()
            .map(|name| self.use_sound(name, at_screen.under("music").span()));
        Some(Pending {
            source,
            manifest,
            root,
        })
    }

    pub(super) fn finish_manifest(
        &mut self,
        Pending {
            source,
            manifest,
            root,
        }: Pending<'a>,
    ) {
        self.source = source;
        let at = At(&root);
        let room = Word {
            text: &manifest.start.room,
            span: at.under("start").under("room").span(),
        };
        self.game.start_room = self.note(self.room_named(&room, false)).unwrap_or_default();
        let player = Word {
            text: &manifest.start.player,
            span: at.under("start").under("player").span(),
        };
        if let Some(player) = self.note(self.find(&self.game.characters, "character", &player)) {
            self.game.start_player = player;
            (
                self.game.characters[player].playable,
                self.game.characters[player].roams,
            ) = (true, true);
        }

        for id in self.game.characters.ids() {
            self.game.characters[id].color =
                Color::rgb(SPEECH_COLORS[id.index() % SPEECH_COLORS.len()]);
            self.game.characters[id].speed = self.game.size.y * 0.4;
        }
        for (name, look) in manifest.characters {
            let word = Word {
                text: &name,
                span: at.under("characters").key(&name),
            };
            let Some(id) = self.note(self.find(&self.game.characters, "character", &word)) else {
                continue;
            };
            let at = at.under("characters").under(&name);
            let sprite = self.sprite(look.image.as_ref(), look.grid, look.animations, at);
            let speed = look
                .speed
                .map(|speed| self.within(speed, 1.0..=10_000.0, at.under("speed")));
            let character = &mut self.game.characters[id];
            character.sprite = sprite;
            character.color = look.color.unwrap_or(character.color);
            character.speed = speed.unwrap_or(character.speed);
        }
        for (name, look) in manifest.items {
            let word = Word {
                text: &name,
                span: at.under("items").key(&name),
            };
            if let Some(id) = self.note(self.find(&self.game.items, "item", &word)) {
                self.game.items[id].image = self.image(
                    look.image.as_ref(),
                    at.under("items").under(&name).under("image"),
                );
            }
        }
    }
}
