//! The statements that are only seen or heard: speech, movement, camera and sound.

use super::body::Code;
use super::cursor::{Cursor, Word};
use super::effect::STATEMENTS;
use super::lexer::Kind;
use super::outline::Statement;
use super::{Checked, Compiler};
use crate::game::{Cue, Facing, LineKind, Sprite, TICKS_PER_SECOND, Who};

const MAX_SECONDS: f32 = 3600.0;
const USUAL_FADE: u32 = TICKS_PER_SECOND / 2;

impl<'a> Compiler<'a> {
    /// `None` if `statement` is of another kind.
    pub(super) fn cue(
        &mut self,
        code: &Code,
        statement: &'a Statement<'a>,
    ) -> Checked<Option<Cue>> {
        let keyword = statement.keyword();
        let mut cursor = self.cursor(statement, "");
        cursor.usage = match keyword {
            "" => return self.speech(code, statement).map(Some),
            "walk" => "walk to door, or walk tom to door",
            "put" if cursor.peek(1) == "at" => "put tom at door",
            "face" => "face left, face door, or face tom left",
            "animate" => "animate wave, or animate tom wave",
            "wait" => "wait 1.5",
            "fade" => "fade out, or fade in 2",
            "camera" => "camera to tower, or camera to player",
            "sound" => "sound bell, for data/sounds/bell.ogg",
            "music" | "ambience" => "music waltz, or music off",
            _ => return Ok(None),
        };
        let cue = match keyword {
            "walk" => {
                let who = if cursor.peek(0) == "to" {
                    Who::Player
                } else {
                    self.who(&mut cursor)?
                };
                cursor.expect("to")?;
                Cue::Walk(who, self.mark(code, &mut cursor)?)
            }
            "put" => {
                let who = self.who(&mut cursor)?;
                cursor.expect("at")?;
                Cue::Place(who, self.mark(code, &mut cursor)?)
            }
            "face" => {
                let who = if cursor.remaining() > 1 {
                    self.who(&mut cursor)?
                } else {
                    Who::Player
                };
                match Facing::ALL
                    .into_iter()
                    .find(|facing| cursor.eat(facing.name()))
                {
                    Some(facing) => Cue::Face(who, facing),
                    None => Cue::FaceMark(who, self.mark(code, &mut cursor)?),
                }
            }
            "animate" => self.animate(&mut cursor)?,
            "wait" => Cue::Wait(ticks(&mut cursor)?),
            "fade" => {
                let out = cursor.eat("out");
                if !out && !cursor.eat("in") {
                    return Err(cursor.expected("`in` or `out`"));
                }
                Cue::Fade {
                    out,
                    ticks: if cursor.remaining() > 0 {
                        ticks(&mut cursor)?
                    } else {
                        USUAL_FADE
                    },
                }
            }
            "camera" => {
                cursor.expect("to")?;
                Cue::Camera(if cursor.eat("player") {
                    None
                } else {
                    Some(self.mark(code, &mut cursor)?)
                })
            }
            _ => {
                let Word { text, span } = cursor.path("the name of a sound, with no quotes,")?;
                let file =
                    (keyword == "sound" || text != "off").then(|| self.use_sound(text, span));
                match (keyword, file) {
                    ("sound", Some(file)) => Cue::Sound(file),
                    ("music", file) => Cue::Music(file),
                    (_, file) => Cue::Ambience(file),
                }
            }
        };
        cursor.end().map(|()| Some(cue))
    }

    fn speech(&mut self, code: &Code, statement: &'a Statement<'a>) -> Checked<Cue> {
        let mut cursor = Cursor::new(
            self.current(),
            statement,
            "\"Hello.\", or ada \"Hello.\" @greeting",
        );
        let who = match cursor.peek(0) {
            "" => Who::Player,
            word if self.game.characters.find(word).is_some() => self.who(&mut cursor)?,
            word if STATEMENTS.contains(&word) => {
                let problem =
                    cursor.syntax(statement.span.clone(), "quoted text is for players to read");
                return Err(problem.hint(format!("write what follows `{word}` with no quotes")));
            }
            "object" | "room" | "item" | "exit" | "label" | "closeup" | "character" => {
                return Err(cursor.syntax(
                    cursor.span(),
                    "this declaration has no id, and is inside a handler",
                ));
            }
            _ => self.who(&mut cursor)?,
        };
        let text = cursor.required_text("what is said")?;
        if statement.has_colon && who == Who::Player {
            let problem =
                cursor.syntax(statement.span.clone(), "this option is not inside a dialog");
            return Err(problem.hint("put `dialog:` above it and indent it, or remove the `:`"));
        }
        cursor.end()?;
        Ok(Cue::Say(
            who,
            self.add_line(&text, LineKind::Speech(who), &code.place),
        ))
    }

    fn animate(&self, cursor: &mut Cursor<'a>) -> Checked<Cue> {
        let is_character =
            cursor.peek(0) == "player" || self.game.characters.find(cursor.peek(0)).is_some();
        let (who, object) = match cursor.remaining() {
            0 | 1 => (Who::Player, None),
            _ if is_character => (self.who(cursor)?, None),
            _ => (
                Who::Player,
                Some(self.object_named(&cursor.path("an object")?)?),
            ),
        };
        let Word { text, span } = cursor.word("the name of an animation")?;
        let sprites: Vec<&Sprite> = match (object.map(|object| &self.game.objects[object]), who) {
            (Some(object), _) => object
                .sprite
                .iter()
                .chain(object.states.iter().flat_map(|s| &s.sprite))
                .collect(),
            (None, Who::Character(who)) => self.game.characters[who].sprite.iter().collect(),
            (None, Who::Player) => self
                .game
                .characters
                .values()
                .flat_map(|c| &c.sprite)
                .collect(),
        };
        // Whatever has no animations yet has them all.
        let names = || {
            sprites
                .iter()
                .flat_map(|sprite| sprite.animations.keys().map(String::as_str))
        };
        if names().next().is_some() && !sprites.iter().any(|sprite| sprite.has_animation(text)) {
            let problem = self.error(
                "unknown-name",
                span,
                format!("there is no animation `{text}`"),
            );
            return Err(problem.suggest(
                text,
                names(),
                "add it under `animations`, beside the image",
            ));
        }
        Ok(object.map_or_else(
            || Cue::Animate(who, text.to_owned()),
            |o| Cue::AnimateObject(o, text.to_owned()),
        ))
    }
}

fn ticks(cursor: &mut Cursor<'_>) -> Checked<u32> {
    let problem = cursor.expected(&format!("a number of seconds, up to {MAX_SECONDS},"));
    let seconds = cursor
        .take(Kind::Number)
        .and_then(|number| number.text.parse::<f32>().ok());
    let seconds = seconds
        .filter(|&seconds| seconds <= MAX_SECONDS)
        .ok_or(problem)?;
    Ok((seconds * TICKS_PER_SECOND as f32).round() as u32)
}
