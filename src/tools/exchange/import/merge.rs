//! The merge of a file into a game: a pure function from the two to changes and a report.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use super::Options;
use super::decide::{Decision, Ours, Policy, Theirs, decide};
use super::matching::{Matcher, Target};
use super::report::{Difference, Outcome, Report};
use crate::diagnostic::Diagnostic;
use crate::game::{Game, Scope};
use crate::locale::{
    Catalog, Digest, EngineText, LanguageId, LanguageIndex, LineKey, Status, Translation, covers,
    varies_by_speaker,
};
use crate::project::fault_in;
use crate::tools::edit::{Editor, Position};
use crate::tools::exchange::document::{Cell, Document, Row};
use crate::tools::exchange::excerpt;
use crate::tools::history::{Aside, History, Version, canonical};
use crate::tools::ids;

/// All of a game that a merge depends on.
#[derive(Clone, Copy)]
pub(super) struct State<'a> {
    /// It has every language of the file.
    pub catalog: &'a Catalog,
    pub history: &'a History,
    /// `None` if the scripts do not compile.
    pub game: Option<&'a Game>,
}

/// What a merge would do to the game.
pub(super) struct Changes<'a> {
    pub editor: Editor<'a>,
    pub aside: Vec<Aside>,
    /// For the history: each translation that is taken, with its language and its line's id and key.
    pub versions: Vec<(&'a LanguageId, &'a str, LineKey, Version)>,
}

/// A row, and the position of the target that it is for.
type Match<'a> = (&'a Row, usize);

/// `name` is what messages call the file.
pub(super) fn merge<'a>(
    state: State<'a>,
    document: &'a Document,
    name: &str,
    options: &Options,
) -> (Changes<'a>, Report) {
    let mut report = Report {
        languages: document.targets.clone(),
        rows: document.rows.len(),
        problems: document.warnings.clone(),
        ..Report::default()
    };
    let lines = state.game.iter().flat_map(|game| game.lines.values());
    let in_game: HashSet<LineKey> = lines.map(|line| line.key).collect();
    let (mut matcher, mut matches) = (Matcher::new(state.catalog, document), Vec::new());
    for row in &document.rows {
        let is_blank = row.cells.iter().all(Cell::is_blank);
        let is_line =
            || EngineText::with_id(&row.id).is_some() || in_game.contains(&row.key_for(""));
        match matcher.find(row) {
            Some(target) => matches.push((row, target)),
            None if is_blank && (is_line() || row.is_obsolete) => {}
            None if is_line() || (options.adds && !row.base.trim().is_empty()) => {
                matches.push((row, matcher.add(row, &mut report)))
            }
            None => {
                matcher.unmatched(row, name, &mut report);
                continue;
            }
        }
        report.blank += usize::from(is_blank);
    }

    let languages = state.catalog.languages();
    let reader = Reader {
        state,
        document,
        languages: document
            .targets
            .iter()
            .filter_map(|id| languages.exact(id))
            .collect(),
        in_game,
        matches: &matches,
        targets: &matcher.targets,
        lineage: document.targets.iter().map(|_| OnceCell::new()).collect(),
    };
    let mut merger = Merger {
        name,
        policy: Policy {
            is_draft: options.is_draft,
            overwrites: options.overwrites,
        },
        vars: state.game.map(Game::initial_vars).unwrap_or_default(),
        report,
        taken: HashMap::default(),
        aside: Vec::new(),
        versions: Vec::new(),
    };
    for &(row, target) in &matches {
        merger.merge_row(&reader, row, target);
    }

    let (mut targets, mut editor) = (matcher.targets, Editor::new(state.catalog));
    for ((target, language), (_, translation)) in merger.taken {
        targets[target]
            .values
            .translations
            .insert(language, translation);
    }
    for target in targets {
        match (target.entry, target.is_obsolete) {
            (None, false) => editor.add(Position::Last, target.values),
            (None, true) => editor.add(Position::Obsolete, target.values),
            (Some(entry), _) => {
                for (language, translation) in target.values.translations {
                    editor.translate(&entry, language, translation);
                }
            }
        }
    }
    let changes = Changes {
        editor,
        aside: merger.aside,
        versions: merger.versions,
    };
    (changes, merger.report)
}

/// Gathers both sides of each decision.
struct Reader<'a, 'm> {
    state: State<'a>,
    document: &'a Document,
    /// The game's index for each of the document's targets.
    languages: Vec<LanguageIndex>,
    in_game: HashSet<LineKey>,
    matches: &'m [Match<'a>],
    targets: &'m [Target<'a>],
    /// By the document's target, what [`Self::is_same_file`] has found.
    lineage: Vec<OnceCell<bool>>,
}

impl<'a> Reader<'a, '_> {
    /// The base text that `row` was translated from, if the line has changed since. It is empty if it
    /// is not known, or if the change is in the context or the speaker.
    fn made_for(&self, row: &'a Row, target: &Target<'a>) -> Option<&'a str> {
        let now = target.wording;
        let is_other_use = (row.tells_context && row.context != now.context)
            || row
                .genders
                .as_ref()
                .is_some_and(|genders| !covers(genders, now.genders))
            || (row.is_obsolete && !target.is_obsolete);
        match &row.stamp {
            _ if is_other_use => Some(""),
            Some(stamp) if stamp.has_base(now.base) => None,
            Some(stamp) if !stamp.has_base(&row.base) => Some(""),
            _ => (!has_base(row, now.base)).then_some(row.base.as_str()),
        }
    }

    fn theirs(&self, row: &'a Row, cell: &'a Cell, made_for: Option<&'a str>) -> Theirs<'a> {
        let language = &self.document.targets[cell.target];
        let exported = row
            .stamp
            .as_ref()
            .and_then(|stamp| stamp.exported(language));
        let is_from_copy = self.document.declared.is_some();
        let origin = exported
            .map(|cell| cell.hash)
            .or(is_from_copy.then_some("copy"));
        Theirs {
            cell,
            exported,
            made_for,
            origin: origin.map(|origin| Digest::of(&[origin, &row.typist].concat())),
            is_from_copy,
        }
    }

    fn current(&self, target: &Target<'a>, cell: &Cell) -> Translation<'a> {
        let language = self.languages[cell.target];
        target
            .entry
            .map(|entry| entry.translation(language))
            .unwrap_or_default()
    }

    fn past(&self, target: &Target<'a>, cell: &Cell) -> Vec<Version> {
        let versions = self.state.history.of(&self.document.targets[cell.target]);
        versions.map_or(Vec::new(), |versions| {
            versions.of(target.line_id, target.key).collect()
        })
    }

    /// Whether the file is a later state of one that was imported before, in the document's target
    /// `language`. It is another translator's copy of the same export if it repeats nothing that that
    /// export has brought, and lacks something.
    fn is_same_file(&self, language: usize) -> bool {
        *self.lineage[language].get_or_init(|| {
            let (mut repeats, mut lacks) = (false, false);
            for &(row, target) in self.matches {
                for cell in row.cells.iter().filter(|cell| cell.target == language) {
                    let (theirs, target) = (self.theirs(row, cell, None), &self.targets[target]);
                    let (past, current) = (self.past(target, cell), self.current(target, cell));
                    match theirs.is_edited() {
                        Some(true) => repeats |= theirs.brought(&cell.text, &past),
                        _ => {
                            lacks |=
                                cell.text != current.text && theirs.brought(current.text, &past)
                        }
                    }
                }
            }
            repeats || !lacks
        })
    }
}

/// What has changed about the line of `target` at some time, if `row` does not tell whether it is from
/// before that.
fn untold_change(row: &Row, target: &Target<'_>) -> Option<&'static str> {
    let depends_on_speaker = |cell: &Cell| !cell.is_blank() && !varies_by_speaker(&cell.text);
    if row.stamp.is_some() {
        None
    } else if row.base.is_empty() && ids::is_for_other_text(target.line_id, target.key) {
        Some("has been reworded")
    } else {
        let is_recast = row.genders.is_none() && !target.wording.genders.is_empty();
        (is_recast && row.cells.iter().any(depends_on_speaker)).then_some("has had another speaker")
    }
}

fn has_base(row: &Row, base: &str) -> bool {
    row.base.is_empty() || row.base == base || canonical(&row.base) == canonical(base)
}

/// Collects the changes and the report that the decisions come to.
struct Merger<'a, 'name> {
    name: &'name str,
    policy: Policy,
    vars: Vec<i32>,
    report: Report,
    /// By target and language, with the line of the file that it came from.
    taken: HashMap<(usize, LanguageIndex), (usize, Translation<'a>)>,
    aside: Vec<Aside>,
    versions: Vec<(&'a LanguageId, &'a str, LineKey, Version)>,
}

impl<'a> Merger<'a, '_> {
    fn warn(&mut self, row: &Row, problem: Diagnostic) {
        self.report.problems.push(problem.at(row.place(self.name)));
    }

    fn merge_row(&mut self, reader: &Reader<'a, '_>, row: &'a Row, position: usize) {
        let target = &reader.targets[position];
        let (base, mut made_for) = (target.wording.base, reader.made_for(row, target));
        let is_new =
            |cell: &Cell| !cell.is_blank() && cell.text != reader.current(target, cell).text;
        if let Some(change) = untold_change(row, target).filter(|_| !self.policy.overwrites) {
            if made_for.is_none() && row.cells.iter().any(is_new) {
                let message = format!(
                    "{} {change}, and this row has no stamp to tell that it was made since",
                    excerpt(base)
                );
                let hint = "it is not shown to players; if it is for the line as it is now, import with --overwrite";
                self.warn(row, Diagnostic::warning("no-stamp", message).hint(hint));
            }
            made_for = made_for.or(Some(""));
        }
        if made_for.is_none() && !has_base(row, base) {
            let message = format!(
                "the base text was changed here, and stays {}",
                excerpt(base)
            );
            self.warn(
                row,
                Diagnostic::warning("ignored", message)
                    .hint("the base text is changed in the scripts"),
            );
        }
        let is_new_note = |note: &str| {
            !row.note.trim().is_empty() && !row.note.split_whitespace().eq(note.split_whitespace())
        };
        if target
            .entry
            .is_some_and(|entry| !entry.is_engine() && is_new_note(entry.note()))
        {
            let message = format!(
                "this note is not the game's, and is not taken: “{}”",
                row.note
            );
            self.warn(row, Diagnostic::warning("note", message));
        }
        let is_outdated = made_for.is_some()
            && reader.in_game.contains(&row.key_for(""))
            && !reader.in_game.contains(&target.wording.key());
        for cell in row.cells.iter().filter(|cell| !cell.is_blank()) {
            let (theirs, past) = (
                reader.theirs(row, cell, made_for),
                reader.past(target, cell),
            );
            let ours = Ours {
                translation: reader.current(target, cell),
                key: target.key,
                base,
                past: &past,
                is_outdated,
            };
            let decision = decide(&theirs, &ours, self.policy, || {
                reader.is_same_file(cell.target)
            });
            self.carry_out(decision, reader, (row, position), &theirs, ours.translation);
        }
    }

    fn carry_out(
        &mut self,
        decision: Decision<'a>,
        reader: &Reader<'a, '_>,
        (row, position): Match<'a>,
        theirs: &Theirs<'a>,
        current: Translation<'a>,
    ) {
        let (cell, target) = (theirs.cell, &reader.targets[position]);
        let (id, language) = (
            &reader.document.targets[cell.target],
            reader.languages[cell.target],
        );
        let conflict = |first: String, hint: &str| {
            let base = excerpt(target.wording.base);
            let message = format!(
                "two {id} translations of {base}: {first}, and this file has “{}”",
                cell.text
            );
            Diagnostic::error("conflict", message).hint(hint).about(id)
        };
        let (outcome, after) = match (decision, self.taken.get(&(position, language))) {
            (Decision::Same, _) if current.review.is_some() => return self.report.waiting += 1,
            (Decision::Same, _) => return self.report.unchanged += 1,
            (Decision::LeftBehind, _) => (Outcome::LeftBehind, current),
            (Decision::KeepAside, _) => {
                self.aside.push(Aside {
                    language: id.clone(),
                    line_id: target.line_id.to_owned(),
                    base: if row.base.is_empty() {
                        target.wording.base
                    } else {
                        &row.base
                    }
                    .to_owned(),
                    text: cell.text.clone(),
                });
                (Outcome::KeptAside, current)
            }
            (Decision::Conflict, _) => {
                let hint = "the game's is kept; --overwrite takes this file's";
                return self.warn(
                    row,
                    conflict(format!("the game has “{}”", current.text), hint),
                );
            }
            (Decision::Take { .. }, Some((_, first))) if first.text == cell.text => {
                return self.report.unchanged += 1;
            }
            (Decision::Take { .. }, Some((line, first))) => {
                let hint = "the first is taken; remove one of the two rows";
                return self.warn(
                    row,
                    conflict(format!("line {line} has “{}”", first.text), hint),
                );
            }
            (
                Decision::Take {
                    translation,
                    displaces,
                },
                None,
            ) => {
                self.taken
                    .insert((position, language), (row.line, translation));
                let version = Version::new(target.key, translation, theirs.origin);
                self.versions
                    .push((id, target.line_id, target.key, version));
                let displaced = target.entry.filter(|_| displaces);
                self.aside
                    .extend(displaced.map(|entry| Aside::of(id, &entry, current)));
                if let Some(remark) = self
                    .remark(reader.state.game, row, translation.text)
                    .filter(|_| !target.is_obsolete)
                {
                    self.warn(row, remark.about(id));
                }
                let outcome = match current.text {
                    "" => Outcome::New,
                    old if old != translation.text => Outcome::Changed,
                    _ if translation.status() == Status::Done => Outcome::Accepted,
                    _ => Outcome::Flagged,
                };
                (outcome, translation)
            }
        };
        self.report.differences.push(Difference {
            language: cell.target,
            line: row.line,
            outcome,
            status: after.status(),
            is_obsolete: target.is_obsolete,
            base: target.wording.base.to_owned(),
            ours: current.text.to_owned(),
            theirs: cell.text.clone(),
        });
    }

    /// What the translator should know about a text that was taken.
    fn remark(&self, game: Option<&Game>, row: &Row, text: &str) -> Option<Diagnostic> {
        if text.trim().eq_ignore_ascii_case("TODO") && text.trim() != "Todo" {
            let problem = Diagnostic::warning(
                "literal-todo",
                format!("players will read the word {text} here"),
            );
            return Some(
                problem.hint("for a line that is not translated yet, leave the cell empty"),
            );
        }
        let scope = game.map(|game| Scope::at_start(game, &self.vars));
        fault_in(text, EngineText::with_id(&row.id), scope).map(|fault| {
            let message = format!(
                "this is imported, but players will not see it: {}",
                fault.message
            );
            Diagnostic::warning(fault.code, message).hint(fault.hint)
        })
    }
}
