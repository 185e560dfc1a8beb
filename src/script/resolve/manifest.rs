//! Reads `data/game.yaml`, the game's manifest. The doc comments of the keys are also the help that
//! editors show, through the JSON Schema.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Resolver;
use super::yaml_place::YamlPlace;
use crate::assets::is_game_id;
use crate::assets::yaml::{self, Node};
use crate::color::Color;
use crate::game::{Animation, Hinting, Id, Line, LineKind, LineRef, Theme, Verb};
use crate::geometry::Point;
use crate::script::Symbol;
use crate::script::syntax::is_word;

/// Light colours that are easy to tell apart, for the speech of characters who declare none.
const SPEECH_COLORS: [u32; 6] = [0xffffff, 0xffdf91, 0xa9e4ff, 0xbff2ae, 0xffc2d6, 0xd8c8ff];
/// The words, other than verbs, that start a line in the list of actions that `dragoman replay`
/// plays. A verb cannot have such an id.
const STEP_WORDS: [&str; 7] = ["choose", "close", "play", "lang", "save", "load", "shot"];
/// The size of the screen, unless `size` gives another.
const DEFAULT_SIZE: [u32; 2] = [1280, 720];

/// The keys of data/game.yaml.
#[derive(Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Manifest {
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
    // Which hints a player can ask for.
    #[serde(default)]
    hints: Hinting,
    #[serde(default)]
    title_screen: TitleScreen,
    #[serde(default)]
    characters: BTreeMap<String, CharacterLook>,
    #[serde(default)]
    items: BTreeMap<String, ItemLook>,
}

/// The room in which a new game starts, and the character that the player controls.
#[derive(Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct Start {
    room: String,
    player: String,
}

/// The picture and the music behind the main menu.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct TitleScreen {
    background: Option<String>,
    music: Option<String>,
}

/// How a character looks: its sprite, the colour of its speech, and its walking speed.
#[derive(Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct CharacterLook {
    image: Option<String>,
    // The columns and rows of animation frames in `image`.
    grid: Option<[u32; 2]>,
    #[serde(default)]
    animations: BTreeMap<String, Animation>,
    color: Option<Color>,
    // In pixels a second.
    speed: Option<f32>,
}

/// How an item looks in the inventory.
#[derive(Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct ItemLook {
    image: Option<String>,
}

/// `game.yaml` once it has been parsed, kept until the scripts have declared the names in it.
pub(super) struct ParsedManifest<'a> {
    /// The position of `game.yaml` among the game's sources.
    source: usize,
    manifest: Manifest,
    /// Its YAML tree, for saying where an error is.
    root: Node<'a>,
}

impl<'a> Resolver<'a> {
    /// Reads the part of `game.yaml` that needs no name from the scripts. `source` is its position
    /// among the game's sources. Returns `None` if it is missing or cannot be parsed.
    pub(super) fn read_manifest(&mut self, source: Option<usize>) -> Option<ParsedManifest<'a>> {
        for verb in ["look", "use", "talk"] {
            self.game.verbs.insert(verb, Verb { name: None });
        }
        let [width, height] = DEFAULT_SIZE;
        self.game.size = Point::new(width as f32, height as f32);
        self.source = source?;
        let (manifest, root): (Manifest, _) =
            self.problems.absorb(yaml::parse_typed(self.current()))?;
        let at = YamlPlace(&root);

        self.read_identity(&manifest, at);
        self.read_verbs(&manifest.verbs, at.under("verbs"));
        self.read_appearance(&manifest, at);
        self.game.hinting = manifest.hints;
        Some(ParsedManifest {
            source: self.source,
            manifest,
            root,
        })
    }

    /// Reads the game's id, title and version.
    fn read_identity(&mut self, manifest: &Manifest, at: YamlPlace<'_>) {
        if !is_game_id(&manifest.id) {
            let hint = "it names the folder of players' saves: use letters, digits and dots, like org.example.cellar";
            self.report_value(at.under("id"), "this cannot be a game's id", hint);
        }
        self.game.id.clone_from(&manifest.id);
        self.game.title =
            self.add_manifest_line(&manifest.title, LineKind::Title, at.under("title"));

        let version = manifest.version.as_deref().unwrap_or("1.0");
        let is_number = |part: &str| {
            (1..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit())
        };
        if version.split('.').count() > 3 || !version.split('.').all(is_number) {
            let hint = "write one to three numbers under 1000, like \"1.2\"";
            self.report_value(
                at.under("version"),
                "app stores cannot take this version",
                hint,
            );
        }
        self.game.version = version.to_owned();
    }

    /// Adds the game's own verbs, and its own names for look, use and talk.
    fn read_verbs(&mut self, verbs: &BTreeMap<String, String>, at: YamlPlace<'_>) {
        self.knows_verbs = true;
        for (id, name) in verbs {
            let name = Some(self.add_manifest_line(name, LineKind::Name, at.under(id)));
            if let Some(verb) = self.game.verbs.find(id) {
                self.game.verbs[verb].name = name;
                self.refer_to(Symbol::Verb(verb), &at.key(id).span);
            } else if id.chars().all(is_word) && !STEP_WORDS.contains(&id.as_str()) {
                let verb = self.game.verbs.insert(id, Verb { name });
                self.define(Symbol::Verb(verb), &at.key(id).span);
            } else {
                let hint = format!(
                    "write one word, like pick_up, that is none of: {}",
                    STEP_WORDS.join(", ")
                );
                self.report_value(at.under(id), "this cannot be a verb's id", &hint);
            }
        }
    }

    /// Reads the size of the screen, the theme, the fonts, the icon and the title screen.
    fn read_appearance(&mut self, manifest: &Manifest, at: YamlPlace<'_>) {
        let size = manifest.size.unwrap_or(DEFAULT_SIZE);
        let [width, height] =
            size.map(|side| self.in_range(side as f32, 64.0..=8192.0, at.under("size")));
        self.game.size = Point::new(width, height);
        self.game.pixel_art = manifest.pixel_art;

        let (theme, at_theme) = (&manifest.theme, at.under("theme"));
        self.in_range(theme.text_size, 12.0..=64.0, at_theme.under("text_size"));
        self.in_range(theme.corner, 0.0..=40.0, at_theme.under("corner"));
        self.game.theme = theme.clone();

        for (index, font) in manifest.fonts.iter().enumerate() {
            let font = self.use_file(font, at.under("fonts").item(index).span());
            self.game.fonts.push(font);
        }
        self.game.icon = self.use_image(manifest.icon.as_ref(), at.under("icon"));
        let (screen, at_screen) = (&manifest.title_screen, at.under("title_screen"));
        self.game.title_background =
            self.use_image(screen.background.as_ref(), at_screen.under("background"));
        self.game.title_music = screen
            .music
            .as_ref()
            .map(|name| self.use_sound(name, at_screen.under("music").span()));
    }

    /// Adds a text of `game.yaml` to the game's lines.
    fn add_manifest_line(&mut self, text: &str, kind: LineKind, at: YamlPlace<'_>) -> LineRef {
        if text.trim().is_empty() {
            self.report_value(at, "this text is empty", "write what players should read");
        }
        let origin = self.origin(at.span());
        self.game
            .lines
            .push(Line::new(text, kind, &"game".into(), origin))
    }

    /// Reads the part of `game.yaml` that names things from the scripts: where the game starts, and
    /// how characters and items look.
    pub(super) fn resolve_manifest(
        &mut self,
        ParsedManifest {
            source,
            manifest,
            root,
        }: ParsedManifest<'a>,
    ) {
        self.source = source;
        let at = YamlPlace(&root);
        self.resolve_start(&manifest.start, at.under("start"));

        for id in self.game.characters.ids() {
            self.game.characters[id].color =
                Color::rgb(SPEECH_COLORS[id.index() % SPEECH_COLORS.len()]);
            self.game.characters[id].speed = self.game.size.y * 0.4;
        }
        for (name, look) in manifest.characters {
            let found = self.find_character(&at.under("characters").key(&name));
            let Some(id) = self.report(found) else {
                continue;
            };
            let at = at.under("characters").under(&name);
            let sprite = self.sprite(look.image.as_ref(), look.grid, look.animations, at);
            let speed = look
                .speed
                .map(|speed| self.in_range(speed, 1.0..=10_000.0, at.under("speed")));
            let character = &mut self.game.characters[id];
            character.sprite = sprite;
            character.color = look.color.unwrap_or(character.color);
            character.speed = speed.unwrap_or(character.speed);
        }
        for (name, look) in manifest.items {
            let found = self.find_item(&at.under("items").key(&name));
            if let Some(id) = self.report(found) {
                let at = at.under("items").under(&name).under("image");
                self.game.items[id].image = self.use_image(look.image.as_ref(), at);
            }
        }
    }

    /// Looks up the room and the character that a new game starts with.
    fn resolve_start(&mut self, start: &Start, at: YamlPlace<'_>) {
        let room = self.find_room(&at.under("room").name(&start.room));
        self.game.start_room = self.report(room).unwrap_or_default();
        let player = self.find_character(&at.under("player").name(&start.player));
        if let Some(player) = self.report(player) {
            self.game.start_player = player;
            self.game.characters[player].playable = true;
            self.game.characters[player].roams = true;
        }
    }
}
