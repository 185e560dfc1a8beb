//! Large games of many puzzles in parallel chains, with or without a trap. The solver's benchmark
//! uses them too.

use std::fmt::Write;

/// How the puzzles are tied together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Rooms in a row, and a last door that asks for each chain's flag.
    Corridor,
    /// Rooms round a hall, and a count of finished chains that ends the game when it is full.
    Counted,
    /// A tree of rooms behind locked doors, puzzles that need other chains, and items won in talk.
    Tangled,
    /// The corridor, for two players who can pass any item to each other.
    Pair,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trap {
    /// The puzzle's item can be thrown away.
    Well,
    /// The item opens a room with no way out.
    Pit,
    /// Holding the item, a dialog option breaks what the ending needs.
    Insult,
    /// The item can be used to waste a coin, and the ending takes all of them.
    Fare,
}

pub const STYLES: [Style; 4] = [Style::Corridor, Style::Counted, Style::Tangled, Style::Pair];
pub const TRAPS: [Trap; 4] = [Trap::Well, Trap::Pit, Trap::Insult, Trap::Fare];
pub const MANIFEST: &str = "id: puzzles\ntitle: Puzzles\nstart: { room: r0, player: ada }\n";
/// Puzzles in a chain.
pub const LENGTH: usize = 4;

/// A game of `size` rooms and as many chains, with ten say-once options to a room. The trap is
/// at the puzzle with that number.
pub fn script(size: usize, style: Style, trap: Option<(Trap, usize)>, seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let takes = if style == Style::Pair {
        ":\n    on receive:\n        wait 1"
    } else {
        ""
    };
    let mut top = format!(
        "character ada \"Ada\"{takes}\ncharacter bob \"Bob\"{takes}\nvar offended = false\nvar coins: 0..9 = 0\nvar score: 0..9999 = 0\n"
    );
    let (mut rooms, mut options) = (vec![String::new(); size], vec![String::new(); size]);
    writeln!(top, "var finished: 0..{size} = 0").unwrap();
    for room in 1..size {
        let parent = match style {
            Style::Counted => 0,
            Style::Tangled => random.usize(..room),
            _ => room - 1,
        };
        if style == Style::Tangled && room % 5 == 0 {
            let key = (room - 1) * LENGTH;
            writeln!(rooms[parent], "    exit to{room} \"door\":\n        on use:\n            if done{key}:\n                go r{room}\n            else:\n                \"Locked {room}.\"").unwrap();
        } else {
            writeln!(rooms[parent], "    exit to{room} \"door\" to r{room}").unwrap();
        }
        writeln!(rooms[room], "    exit back \"way back\" to r{parent}").unwrap();
    }
    for puzzle in 0..size * LENGTH {
        let (chain, step) = (puzzle / LENGTH, puzzle % LENGTH);
        // In the tangle a chain keeps to rooms that earlier chains have opened.
        let mut somewhere = || {
            random.usize(
                ..if style == Style::Tangled {
                    chain + 1
                } else {
                    size
                },
            )
        };
        writeln!(top, "item key{puzzle} \"key {puzzle}\":\n    on look:\n        \"Key {puzzle}.\"\nvar done{puzzle} = false").unwrap();
        if step == 0 && style == Style::Tangled && chain % 2 == 0 {
            writeln!(options[somewhere()], "                \"May I have {puzzle}?\" once:\n                    take key{puzzle}").unwrap();
        } else if step == 0 {
            writeln!(rooms[somewhere()], "    object lying{puzzle} \"key {puzzle}\":\n        on use:\n            hide lying{puzzle}\n            take key{puzzle}").unwrap();
        }
        let (room, trap_room) = (somewhere(), somewhere());
        let needs = match style {
            Style::Tangled if chain > 0 && random.bool() => {
                format!("done{}", random.usize(..chain * LENGTH))
            }
            _ => "true".to_owned(),
        };
        let reward = match style {
            _ if step + 1 < LENGTH => format!("take key{}", puzzle + 1),
            Style::Counted => format!(
                "set finished += 1\n                if finished == {size} and not offended and coins >= 2:\n                    end"
            ),
            _ => format!("\"Chain {chain} is done.\""),
        };
        let lock = format!(
            "    object lock{puzzle} \"lock {puzzle}\":\n        on look:\n            if done{puzzle}:\n                \"Open {puzzle}.\"\n            else:\n                \"Shut {puzzle}.\""
        );
        let wage = if puzzle < 2 {
            "set coins += 1"
        } else {
            "set score += 5"
        };
        let effects = format!(
            "drop key{puzzle}\n                set done{puzzle} = true\n                {wage}\n                {reward}"
        );
        writeln!(rooms[room], "{lock}\n        on use key{puzzle}:\n            if {needs}:\n                {effects}").unwrap();
        let handler = |effect: &str| {
            format!(
                "    object trap \"trap\":\n        on use key{puzzle}:\n            {effect}\n"
            )
        };
        match trap.filter(|&(_, at)| at == puzzle) {
            Some((Trap::Well, _)) => rooms[trap_room] += &handler(&format!("drop key{puzzle}")),
            Some((Trap::Pit, _)) => rooms[trap_room] += &handler("go pit"),
            Some((Trap::Fare, _)) => rooms[trap_room] += &handler("if coins > 0:\n                set coins -= 1"),
            Some((Trap::Insult, _)) => writeln!(options[trap_room], "                \"Trap.\" once if has key{puzzle}:\n                    set offended = true").unwrap(),
            None => {}
        }
    }
    if style != Style::Counted {
        let all: Vec<String> = (1..=size)
            .map(|chain| format!("done{}", chain * LENGTH - 1))
            .collect();
        let all = all.join(" and ");
        writeln!(rooms[0], "    object gate \"gate\":\n        on use:\n            if {all} and not offended and coins >= 2:\n                end").unwrap();
    }
    if style == Style::Pair {
        rooms[0] +=
            "    on enter:\n        once:\n            join bob\n            put bob in r0\n";
    }
    for (number, (room, options)) in rooms.iter().zip(&options).enumerate() {
        writeln!(top, "room r{number} \"Room {number}\":\n{room}    object local \"local\":\n        on talk:\n            dialog:\n{options}").unwrap();
        for topic in 0..10 {
            writeln!(top, "                \"Topic {number}.{topic}?\" once:\n                    \"Answer {number}.{topic}.\"").unwrap();
        }
        // Half of the locals go on until there is nothing left to ask.
        if number % 2 == 0 || options.contains("Trap") {
            top += "                \"Goodbye.\":\n                    leave\n";
        }
    }
    top + if matches!(trap, Some((Trap::Pit, _))) {
        "room pit \"Pit\"\n"
    } else {
        ""
    }
}
