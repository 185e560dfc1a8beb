//! Small games with every statement that can bear on progress, made up from a seed.

use fastrand::Rng;

struct Writer {
    random: Rng,
    text: String,
    rooms: usize,
    /// Whether there is a second player, a close-up and a wanderer.
    has_bob: bool,
    has_box: bool,
    /// How often a statement is one that can spoil things, in a hundred.
    malice: u32,
    lines: usize,
    may_call: bool,
}

const FLAGS: usize = 4;
const ITEMS: usize = 3;

pub fn script(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let mut writer = Writer {
        rooms: random.usize(1..=4),
        has_bob: random.u8(..3) == 0,
        has_box: random.u8(..3) == 0,
        malice: [0, 10, 30, 50][random.usize(..4)],
        random,
        text: "var n: 0..3 = 0\n".to_owned(),
        lines: 0,
        may_call: false,
    };
    writer.game();
    writer.text
}

impl Writer {
    fn line(&mut self, depth: usize, text: impl std::fmt::Display) {
        self.text += &format!("{:1$}{text}\n", "", 4 * depth);
    }

    fn one_in(&mut self, count: u8) -> bool {
        self.random.u8(..count) == 0
    }

    fn any(&mut self, prefix: &str, count: usize) -> String {
        format!("{prefix}{}", self.random.usize(..count))
    }

    fn words(&mut self) -> String {
        self.lines += 1;
        format!("\"line {}\"", self.lines)
    }

    fn game(&mut self) {
        (0..FLAGS).for_each(|flag| self.line(0, format!("var f{flag} = false")));
        self.line(0, "block shared:");
        self.body(1, false);
        self.may_call = true;
        let is_sharing = self.has_bob && !self.one_in(3);
        for declared in [
            "character ada \"Ada\"",
            "character bob \"Bob\"",
            "character cat \"Cat\"",
            "item i0 \"i0\"",
            "item i1 \"i1\"",
            "item i2 \"i2\"",
        ] {
            if is_sharing && (declared.contains("ada") || declared.contains("bob")) {
                self.line(0, format!("{declared}:\n    on receive:\n        wait 1"));
                continue;
            }
            let has_handler = self.one_in(4);
            self.line(
                0,
                format!("{declared}{}", if has_handler { ":" } else { "" }),
            );
            if has_handler {
                let heads = [
                    ["on talk:", "on receive:", "on use i0:"],
                    ["on use:", "on use any:", "on look:"],
                ];
                let head = heads[usize::from(declared.starts_with("item"))][self.random.usize(..3)];
                self.line(1, head);
                self.body(2, false);
            }
        }
        for room in 0..self.rooms {
            self.room(room);
        }
        if self.has_box {
            self.line(0, "closeup box \"Box\":");
            (0..2).for_each(|object| self.object(format!("b{object}")));
        }
    }

    fn room(&mut self, room: usize) {
        self.line(0, format!("room r{room} \"Room {room}\":"));
        if room == 0 && self.has_bob {
            self.line(
                1,
                "on enter:\n        once:\n            join bob\n            put bob in r0",
            );
        } else if self.one_in(4) {
            self.line(1, "on enter:");
            self.body(2, false);
        }
        if self.one_in(4) {
            self.line(1, "object cat");
        }
        if self.one_in(6) {
            let (condition, words) = (self.condition(), self.words());
            self.line(
                1,
                format!(
                    "ambient:\n        wait 1\n        if {condition}:\n            cat {words}"
                ),
            );
        }
        // A door may be locked from one side only.
        for other in [room.wrapping_sub(1), room + 1]
            .into_iter()
            .filter(|&other| other < self.rooms)
            .collect::<Vec<_>>()
        {
            if self.one_in(4) {
                let condition = self.condition();
                self.line(1, format!("exit to{other} \"door\":\n        on use:\n            if {condition}:\n                go r{other}"));
            } else {
                self.line(1, format!("exit to{other} \"door\" to r{other}"));
            }
        }
        (0..3).for_each(|object| self.object(format!("o{}", 3 * room + object)));
        if room + 1 == self.rooms {
            let condition = (0..self.random.usize(1..4))
                .map(|_| self.condition())
                .collect::<Vec<_>>()
                .join(" and ");
            self.line(1, format!("object goal \"goal\":\n        on use:\n            if {condition}:\n                end"));
        }
    }

    fn object(&mut self, id: String) {
        let (name, hidden) = (self.words(), if self.one_in(7) { " hidden" } else { "" });
        self.line(1, format!("object {id} {name}{hidden}:"));
        let head = match self.random.u8(..12) {
            0..3 => format!("on use {}:", self.any("i", ITEMS)),
            3 => "on use any:".to_owned(),
            _ => "on use:".to_owned(),
        };
        self.line(2, head);
        self.body(3, false);
    }

    fn condition(&mut self) -> String {
        let not = if self.random.u32(..100) < self.malice.max(8) {
            "not "
        } else {
            ""
        };
        let plain = match self.random.u8(..16) {
            0..7 => self.any("f", FLAGS),
            7..11 => self.any("has i", ITEMS),
            11 => self.any("n >= ", 4),
            12 => self.any("n == ", 4),
            13 => self.any(
                if self.has_bob { "bob in r" } else { "cat in r" },
                self.rooms,
            ),
            14 => self.any("shown o", 3 * self.rooms),
            _ => format!(
                "({} or {})",
                self.any("f", FLAGS),
                if self.has_bob {
                    "player == bob"
                } else {
                    "in r0"
                }
            ),
        };
        format!("{not}{plain}")
    }

    fn body(&mut self, depth: usize, may_leave: bool) {
        for _ in 0..1 + self.random.usize(..5) / 3 {
            self.statement(depth, may_leave);
        }
    }

    fn statement(&mut self, depth: usize, may_leave: bool) {
        let is_shallow = depth < 6;
        match self.random.u8(..20) {
            0..5 if is_shallow => {
                let head = if self.one_in(4) {
                    "once:".to_owned()
                } else {
                    format!("if {}:", self.condition())
                };
                self.line(depth, head);
                self.body(depth + 1, may_leave);
                if self.one_in(4) {
                    self.line(depth, "else:");
                    self.body(depth + 1, may_leave);
                }
            }
            5 | 6 if is_shallow => self.dialog(depth),
            7 if may_leave => self.line(depth, "leave"),
            7 | 8 => {
                let words = self.words();
                self.line(depth, words);
            }
            9 if self.one_in(3) => {
                let (one, other) = (self.words(), self.words());
                self.line(depth, "cycle:");
                [one, other]
                    .into_iter()
                    .for_each(|words| self.line(depth + 1, words));
            }
            _ => {
                let effect = if self.random.u32(..100) < self.malice {
                    self.harm()
                } else {
                    self.help()
                };
                self.line(depth, effect);
            }
        }
    }

    fn help(&mut self) -> String {
        match self.random.u8(..14) {
            0..5 => self.any("set f", FLAGS) + " = true",
            5..9 => self.any("take i", ITEMS),
            9 => "set n += 1".to_owned(),
            10 => self.any("show o", 3 * self.rooms),
            11 | 12 if self.has_box => "view box".to_owned(),
            13 if self.may_call => "do shared".to_owned(),
            _ => self.any("set f", FLAGS) + " = true",
        }
    }

    fn harm(&mut self) -> String {
        match self.random.u8(..16) {
            0 | 1 => self.any("set f", FLAGS) + " = false",
            2 | 3 => format!("set {0} = not {0}", self.any("f", FLAGS)),
            4..7 => self.any("drop i", ITEMS),
            7 => "set n -= 1".to_owned(),
            8 | 9 => self.any("hide o", 3 * self.rooms),
            10 | 11 => self.any("go r", self.rooms),
            12 => self.any("put cat in r", self.rooms),
            13 if self.has_bob => [
                "play as bob",
                "play as ada",
                "part bob",
                "give i0 to bob",
                "put bob in r0",
            ][self.random.usize(..5)]
            .to_owned(),
            14 if self.one_in(3) => "end".to_owned(),
            _ => "close".to_owned(),
        }
    }

    fn dialog(&mut self, depth: usize) {
        self.line(depth, "dialog:");
        let has_way_out = !self.one_in(3);
        for _ in 0..self.random.usize(1..4) {
            let once = if self.one_in(2) { " once" } else { "" };
            let is_conditional = self.one_in(3) || (once.is_empty() && !has_way_out);
            let condition = if is_conditional {
                format!(" if {}", self.condition())
            } else {
                String::new()
            };
            let (words, has_body) = (self.words(), !self.one_in(3));
            self.line(
                depth + 1,
                format!(
                    "{words}{once}{condition}{}",
                    if has_body { ":" } else { "" }
                ),
            );
            if has_body {
                self.body(depth + 2, true);
            }
        }
        if has_way_out {
            let words = self.words();
            self.line(depth + 1, words + ":");
            self.line(depth + 2, "leave");
        }
    }
}
