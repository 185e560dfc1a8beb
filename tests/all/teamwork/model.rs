//! A seeded team of an author and translators, on real git branches and with files that come back late,
//! twice and renamed, against a model of who wrote what for which line.
//!
//! `TEAM_SEEDS=0..500 cargo test teamwork::model` plays more of them.

use std::collections::{BTreeMap, BTreeSet};

use dragoman::internals::game::MessageValues;
use dragoman::internals::tools::correct;
use dragoman::internals::ui::{Correction, WriteOutcome};
use dragoman::locale::LineKey;
use fastrand::Rng;

use crate::support::texts::{ASIDE, SCRIPT};
use crate::support::{Folder, hall};

const LOCALES: &str = "[en, fr, de, { id: es, partial: true }, { id: pl, file: locale/pl.po }]";
/// With these, a line has no `TODO` at all.
const ALL_PARTIAL: &str = "[en, { id: fr, partial: true }, { id: de, partial: true }, \
    { id: es, partial: true }, { id: pl, file: locale/pl.po }]";
const LANGUAGES: [&str; 4] = ["fr", "de", "es", "pl"];
const PO: &str = "locale/pl.po";
const WORDS: [&str; 8] = ["red", "blue", "old", "left", "right", "now", "not", "warm"];
const STEPS: usize = 70;

/// A base text, and who says it.
type Line = (String, &'static str);

/// One person's clone of the game.
struct Copy {
    folder: Folder,
    /// The lines of its script.
    lines: Vec<Line>,
    /// Every translation that has been typed in it, merged into it or imported into it.
    received: BTreeSet<String>,
}

/// A file on its way to the author.
#[derive(Clone)]
struct Mail {
    name: String,
    bytes: String,
    /// The translations that were typed in it, or in the copy that it was made from.
    holds: BTreeSet<String>,
}

/// An export that a translator is working in.
struct Desk {
    mail: Mail,
    language: &'static str,
    /// As they were when it was exported.
    lines: Vec<Line>,
}

#[derive(Default)]
struct Model {
    /// The lines that each translation was made for or confirmed against.
    made_for: BTreeMap<String, BTreeSet<Line>>,
    /// What somebody who saw a translation has typed over it.
    replaced_by: BTreeMap<String, Vec<String>>,
    /// The translations that a command has shown as one side of a conflict.
    in_conflict: BTreeSet<String>,
}

impl Model {
    /// A new translation of `line`, typed over `old`.
    fn typed(&mut self, line: &Line, old: &str, random: &mut Rng) -> String {
        let text = format!(
            "T{}{}",
            self.made_for.len(),
            if random.bool() { "x" } else { " x" }
        );
        self.made_for.insert(text.clone(), [line.clone()].into());
        self.replaced_by
            .entry(old.to_owned())
            .or_default()
            .push(text.clone());
        text
    }

    fn confirmed(&mut self, line: &Line, text: &str) {
        self.made_for.get_mut(text).unwrap().insert(line.clone());
    }

    fn is_replaced_in(&self, text: &str, received: &BTreeSet<String>) -> bool {
        let mut later = self.replaced_by.get(text).into_iter().flatten();
        later.any(|later| received.contains(later) || self.is_replaced_in(later, received))
    }

    fn note_conflicts(&mut self, printed: &str) {
        let conflicts = printed
            .lines()
            .filter(|line| line.contains(" translations of "));
        let quoted = conflicts.flat_map(|line| line.split(['“', '”']));
        self.in_conflict.extend(quoted.map(str::to_owned));
    }

    fn assert_no_wrong_line(&self, copy: &Copy) {
        let project = copy.folder.project();
        let (game, vars) = (&project.game, project.game.initial_vars());
        for (line, speaker) in game.spoken() {
            let base = &game.lines[line].text;
            let own = copy.lines.iter().find(|(text, _)| text == base).unwrap();
            for language in LANGUAGES {
                let scope = MessageValues {
                    speaker,
                    ..MessageValues::at_start(game, &vars)
                };
                let shown = project
                    .line(project.languages().require(language).unwrap(), line, scope)
                    .text;
                assert!(
                    shown == *base || self.made_for[&shown].contains(own),
                    "{own:?} shows {shown}, which was made for {:?}",
                    self.made_for[&shown]
                );
            }
        }
    }

    fn assert_nothing_lost(&self, copy: &Copy) {
        let files = ["locale.yaml", PO, ASIDE]
            .map(|name| std::fs::read_to_string(copy.folder.path(name)).unwrap_or_default());
        let all = files
            .concat()
            .replace("\"\n\"", "")
            .replace("\"\n#~ \"", "");
        for text in &copy.received {
            let is_kept = all.contains(&format!("\"{text}\""));
            assert!(
                is_kept
                    || self.is_replaced_in(text, &copy.received)
                    || self.in_conflict.contains(text),
                "{text} for {:?} is lost",
                self.made_for[text]
            );
        }
    }
}

impl Copy {
    /// The text that its files have for a line, shown or not.
    fn text(&self, language: &str, base: &str) -> String {
        let project = self.folder.project();
        let entry = project.catalog.find(LineKey::new(base, "")).unwrap();
        entry
            .text(project.languages().require(language).unwrap())
            .to_owned()
    }

    fn write_script(&self) {
        let said: Vec<String> = self
            .lines
            .iter()
            .map(|(text, who)| format!("{who} \"{text}\""))
            .collect();
        self.folder
            .script(&hall(&said.iter().map(String::as_str).collect::<Vec<_>>()));
    }
}

struct Team {
    random: Rng,
    model: Model,
    /// The author's is the first.
    copies: Vec<Copy>,
    /// The author's earlier scripts, to undo to.
    earlier: Vec<Vec<Line>>,
    desks: Vec<Desk>,
    mail: Vec<Mail>,
    new_lines: usize,
    /// Whether `sync` has no git to ask.
    lacks_git: bool,
    /// What has been done, for a failure's report.
    log: Vec<String>,
}

impl Team {
    fn new(seed: u64) -> Self {
        let lines: Vec<Line> = (0..5)
            .map(|n| {
                (
                    format!("Door {n} is shut, and the key is gone"),
                    ["ada", "tom"][n % 2],
                )
            })
            .collect();
        let locales = if seed % 5 == 4 { ALL_PARTIAL } else { LOCALES };
        let author = Copy {
            folder: Folder::saying(&["Door 0 is shut, and the key is gone"], locales),
            lines,
            received: BTreeSet::new(),
        };
        author.write_script();
        author
            .folder
            .write("locale.yaml", format!("locales: {locales}\n"));
        std::fs::remove_file(author.folder.path(PO)).unwrap();
        let author = Copy {
            folder: author.folder.in_git(),
            ..author
        };
        let clone = |_| {
            let folder = Folder::empty();
            folder.git(&format!("clone -q {} .", author.folder.path("").display()));
            Copy {
                folder,
                lines: author.lines.clone(),
                received: BTreeSet::new(),
            }
        };
        let mut copies: Vec<Copy> = (0..3).map(clone).collect();
        copies.insert(0, author);
        if seed % 3 == 1 {
            copies
                .iter()
                .for_each(|copy| _ = copy.folder.git("config merge.conflictStyle diff3"));
        }
        Self {
            random: Rng::with_seed(seed),
            model: Model::default(),
            copies,
            earlier: Vec::new(),
            desks: Vec::new(),
            mail: Vec::new(),
            new_lines: 5,
            lacks_git: seed % 4 == 3,
            log: Vec::new(),
        }
    }

    fn step(&mut self) {
        let (who, language) = (
            self.random.usize(..4),
            *self.random.choice(&LANGUAGES).unwrap(),
        );
        let translator = self.random.usize(1..4);
        match self.random.u8(..20) {
            0..3 => self.edit_script(),
            3..7 => (0..3).for_each(|_| self.by_hand(who, language)),
            7..9 => self.in_game(who, language),
            9 => self.export(who, language),
            10..13 => self.work_in_export(),
            13 => self.send_locale(translator),
            14..16 => self.import(),
            16..18 => self.merge(0, translator),
            _ => self.merge(translator, 0),
        }
    }

    fn edit_script(&mut self) {
        let (random, lines) = (&mut self.random, &mut self.copies[0].lines);
        let (before, at, other) = (
            lines.clone(),
            random.usize(..lines.len()),
            random.usize(..lines.len()),
        );
        self.new_lines += 1;
        let new = (format!("{} birds fly by", self.new_lines * 111), "ada");
        match random.u8(..9) {
            0..3 => lines[at].0 += &format!(" {}", random.choice(WORDS).unwrap()),
            3 => *lines = self.earlier.pop().unwrap_or(before.clone()),
            4 => lines.swap(at, other),
            5 => lines[at].1 = if lines[at].1 == "ada" { "tom" } else { "ada" },
            6 => lines.insert(at, new),
            7 if lines.len() > 3 => _ = lines.remove(at),
            _ => lines[at] = new,
        }
        self.earlier.push(before);
        self.copies[0].write_script();
        self.log
            .push(format!("the script becomes {:?}", self.copies[0].lines));
        self.model.assert_no_wrong_line(&self.copies[0]);
        self.copies[0].folder.ok("sync");
        self.check(0);
    }

    fn line_of(&mut self, who: usize) -> Line {
        self.random.choice(&self.copies[who].lines).unwrap().clone()
    }

    fn by_hand(&mut self, who: usize, language: &str) {
        let line = self.line_of(who);
        let copy = &mut self.copies[who];
        let old = copy.text(language, &line.0);
        if language == "pl" && !old.is_empty() && self.random.bool() {
            copy.folder.confirm_in_po(PO, &line.0);
            self.log
                .push(format!("{who} confirms pl {old} for {line:?}"));
            return self.model.confirmed(&line, &old);
        }
        let text = self.model.typed(&line, &old, &mut self.random);
        match language {
            "pl" => copy.folder.type_in_po(PO, &line.0, &text),
            _ => copy.folder.type_in(&line.0, language, &text),
        }
        self.log
            .push(format!("{who} types {language} {text} for {line:?}"));
        copy.received.insert(text);
    }

    fn in_game(&mut self, who: usize, language: &str) {
        let line = self.line_of(who);
        let copy = &mut self.copies[who];
        let seen = copy.text(language, &line.0);
        let text = if seen.is_empty() || self.random.bool() {
            self.model.typed(&line, &seen, &mut self.random)
        } else {
            self.model.confirmed(&line, &seen);
            seen.clone()
        };
        self.log.push(format!(
            "{who} saves {language} {text} over {seen:?} for {line:?}"
        ));
        let correction = Correction {
            key: LineKey::new(&line.0, ""),
            engine: None,
            language: language.parse().unwrap(),
            seen,
            text: text.clone(),
        };
        assert_eq!(
            correct::store(&copy.folder.project(), &correction).unwrap(),
            WriteOutcome::Stored
        );
        copy.received.insert(text);
    }

    /// The translations that `who` has in `languages`.
    fn holdings(&self, who: usize, languages: &[&str]) -> BTreeSet<String> {
        let copy = &self.copies[who];
        let texts = languages
            .iter()
            .flat_map(|language| copy.lines.iter().map(|line| copy.text(language, &line.0)));
        texts.filter(|text| !text.is_empty()).collect()
    }

    fn export(&mut self, who: usize, language: &'static str) {
        let name = format!(
            "../{}.{}",
            self.desks.len(),
            if self.random.bool() { "csv" } else { "po" }
        );
        let copy = &self.copies[who];
        copy.folder
            .ok(&format!("export . {name} --lang {language}"));
        self.log.push(format!("{who} exports {language} to {name}"));
        let mail = Mail {
            bytes: copy.folder.read(&name),
            name,
            holds: self.holdings(who, &[language]),
        };
        self.desks.push(Desk {
            mail,
            language,
            lines: copy.lines.clone(),
        });
    }

    fn work_in_export(&mut self) {
        let Some(desk) = self.random.choice(&mut self.desks) else {
            return;
        };
        let (scratch, name) = (Folder::empty(), &desk.mail.name);
        let line = self.random.choice(&desk.lines).unwrap();
        scratch.write(name, &desk.mail.bytes);
        let is_sheet = name.ends_with(".csv");
        let old = if is_sheet {
            scratch.type_in_sheet(name, &line.0, desk.language, "")
        } else {
            let after = desk
                .mail
                .bytes
                .split(&format!("\nmsgid \"{}\"\nmsgstr ", line.0))
                .nth(1)
                .unwrap();
            after.split("\n\n").next().unwrap().replace(['"', '\n'], "")
        };
        let text = if old.is_empty() || self.random.u8(..3) > 0 {
            self.model.typed(line, &old, &mut self.random)
        } else {
            self.model.confirmed(line, &old);
            old.clone()
        };
        if is_sheet {
            scratch.type_in_sheet(name, &line.0, desk.language, &text);
            scratch.type_in_sheet(name, &line.0, "status", if text == old { "ok" } else { "" });
        } else {
            scratch.type_in_po(name, &line.0, &text);
        }
        self.log.push(format!(
            "{name} gets {text} over {old:?} for {line:?}, and is mail {}",
            self.mail.len()
        ));
        desk.mail.holds.remove(&old);
        desk.mail.holds.insert(text);
        desk.mail.bytes = scratch.read(name);
        self.mail.push(desk.mail.clone());
    }

    fn send_locale(&mut self, who: usize) {
        self.log.push(format!(
            "{who} sends locale.yaml as mail {}",
            self.mail.len()
        ));
        self.mail.push(Mail {
            name: "../locale.yaml".to_owned(),
            bytes: self.copies[who].folder.locale(),
            holds: self.holdings(who, &LANGUAGES[..3]),
        });
    }

    /// Any file that was ever sent, under a new name.
    fn import(&mut self) {
        let Some((number, mail)) = self.random.choice(self.mail.iter().enumerate()) else {
            return;
        };
        let name = mail
            .name
            .replace("../", &format!("../inbox/{}-", self.log.len()));
        let author = &mut self.copies[0];
        author.folder.write(&name, &mail.bytes);
        let output = author.folder.run(&["import", ".", &name]);
        let printed = output.out + &output.err;
        self.log
            .push(format!("the author imports mail {number}:\n{printed}"));
        assert_eq!(output.status == 1, printed.contains("in conflict"));
        self.model.note_conflicts(&printed);
        // What the file has for a line that this copy has never had is named, and stays in the file.
        let is_unmatched = |text: &&String| {
            let mut lines = self.model.made_for[*text].iter();
            printed.contains("no line matches")
                && lines.any(|(base, _)| printed.contains(&format!("matches “{base}")))
        };
        author.received.extend(
            mail.holds
                .iter()
                .filter(|text| !is_unmatched(text))
                .cloned(),
        );
        self.check(0);
    }

    fn merge(&mut self, into: usize, from: usize) {
        self.copies[from].folder.commit();
        let (source, received) = (
            self.copies[from].folder.path(""),
            self.copies[from].received.clone(),
        );
        let lines = self.copies[0].lines.clone();
        let copy = &mut self.copies[into];
        copy.folder.git(&format!("fetch -q {}", source.display()));
        let is_clean = copy.folder.merge("FETCH_HEAD");
        self.log
            .push(format!("{into} merges {from}, cleanly: {is_clean}"));
        copy.received.extend(received);
        copy.lines = lines;
        assert!(!copy.folder.read(SCRIPT).contains("<<<<<<<"));
        let copy = &self.copies[into];
        // `check` refuses what git has merged cleanly into a file that cannot be trusted.
        if is_clean && copy.folder.run(&["check"]).status == 0 {
            self.model.assert_no_wrong_line(copy);
        }
        let output = match self.lacks_git && !is_clean {
            true => copy.folder.sync_without_git(),
            false => copy.folder.run(&["sync"]),
        };
        let printed = output.out + &output.err;
        self.log.push(printed.clone());
        assert_eq!(output.status == 1, printed.contains(" translations of "));
        self.model.note_conflicts(&printed);
        if output.status == 1 {
            for name in ["locale.yaml", PO] {
                copy.folder.write(
                    name,
                    keeping_one_side(&copy.folder.read(name), self.random.bool()),
                );
            }
            copy.folder.ok("sync");
        }
        // The manual's rare wrong merges of a PO file are found only by asking git.
        if self.lacks_git && copy.folder.run(&["check"]).out.contains("git has merged") {
            copy.folder.ok("sync");
        }
        copy.folder.ok("sync --check");
        copy.folder.commit();
        self.check(into);
    }

    fn check(&self, who: usize) {
        self.model.assert_no_wrong_line(&self.copies[who]);
        self.model.assert_nothing_lost(&self.copies[who]);
    }
}

/// `text` with each conflict resolved for our side, or for theirs.
fn keeping_one_side(text: &str, is_ours: bool) -> String {
    let mut is_kept = true;
    let keeps = |line: &&str| {
        let next = [
            ("<<<<<<<", is_ours),
            ("=======", !is_ours),
            (">>>>>>>", true),
        ];
        let marker = next
            .into_iter()
            .find(|(marker, _)| line.starts_with(marker));
        is_kept = marker.map_or(is_kept, |(_, next)| next);
        is_kept && marker.is_none()
    };
    text.split_inclusive('\n').filter(keeps).collect()
}

impl Drop for Team {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("{}", self.log.join("\n"));
            let kept = std::mem::take(&mut self.copies)
                .into_iter()
                .map(|copy| copy.folder.keep());
            println!("The copies are kept in {:?}", kept.collect::<Vec<_>>());
        }
    }
}

fn play(seed: u64) {
    let mut team = Team::new(seed);
    team.log.push(format!("seed {seed}"));
    (0..STEPS).for_each(|_| team.step());
    (1..4).for_each(|translator| team.merge(0, translator));
    assert!(team.model.made_for.len() > 10);
}

#[test]
fn a_team_shows_no_wrong_line_and_loses_no_work() {
    play(0);
}

/// `TEAM_SEEDS=0..400` tries more.
#[test]
#[ignore = "takes long"]
fn nor_do_fifteen_more() {
    use rayon::prelude::*;

    let range = std::env::var("TEAM_SEEDS").unwrap_or("1..16".to_owned());
    let (from, to) = range.split_once("..").unwrap();
    let seeds: Vec<u64> = (from.parse().unwrap()..to.parse().unwrap()).collect();
    seeds.into_par_iter().for_each(play);
}
