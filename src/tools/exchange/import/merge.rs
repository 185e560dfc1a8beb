//! Merges an imported file into a game's text. It is a pure function from those two to a set of
//! changes and a report, and writes nothing.
//!
//! A row's *stamp* is the hashes of its texts, which an export writes into it.

use foldhash::{HashMap, HashSet};

use super::Options;
use super::context::{Match, MergeContext, MergeInput, has_base};
use super::decide::{Decision, Ours, Policy, Theirs, decide};
use super::matching::{MatchedEntry, Matcher};
use super::report::{Difference, ImportOutcome, Report};
use crate::diagnostic::Diagnostic;
use crate::game::{Game, MessageValues};
use crate::locale::{
    EngineText, LanguageId, LanguageIndex, LineKey, Status, Translation, varies_by_speaker,
};
use crate::project::fault_in;
use crate::tools::edit::{CatalogEditor, Position};
use crate::tools::exchange::document::{Document, DocumentRow, TranslationCell};
use crate::tools::exchange::excerpt;
use crate::tools::history::{Aside, Version};
use crate::tools::ids;

/// A translation that is taken, as the history records it.
pub(super) struct NewVersion {
    pub language: LanguageId,
    pub line_id: String,
    pub key: LineKey,
    pub version: Version,
}

/// What a merge would do to the game.
pub(super) struct MergeChanges<'a> {
    /// The edits to the game's text.
    pub editor: CatalogEditor<'a>,
    /// The texts that lose to another, and are to be saved in the history.
    pub aside: Vec<Aside>,
    /// The translations that are taken, for the history to record.
    pub versions: Vec<NewVersion>,
}

/// Matches each row of `document` to an entry, and decides on each of its translations. `name` is
/// what messages call the file.
pub(super) fn merge<'a>(
    input: MergeInput<'a>,
    document: &'a Document,
    name: &str,
    options: &Options,
) -> (MergeChanges<'a>, Report) {
    let mut report = Report {
        languages: document.targets.clone(),
        rows: document.rows.len(),
        problems: document.warnings.clone(),
        ..Report::default()
    };
    let lines = input.game.iter().flat_map(|game| game.lines.values());
    let script_keys: HashSet<LineKey> = lines.map(|line| line.key).collect();
    let (mut matcher, mut matches) = (Matcher::new(input.catalog, document), Vec::new());
    for row in &document.rows {
        let is_blank = row.cells.iter().all(TranslationCell::is_blank);
        // A line of the scripts or the engine may have no entry yet. It gets one without `--add`.
        let is_line =
            || EngineText::with_id(&row.id).is_some() || script_keys.contains(&row.key_for(""));
        match matcher.find(row) {
            Some(position) => matches.push((row, position)),
            None if is_blank && (is_line() || row.is_obsolete) => {}
            None if is_line() || (options.adds_unmatched && !row.base.trim().is_empty()) => {
                matches.push((row, matcher.add(row, &mut report)))
            }
            None => {
                matcher.report_unmatched(row, name, &mut report);
                continue;
            }
        }
        report.blank += usize::from(is_blank);
    }

    let context = MergeContext::new(input, document, script_keys, &matches, &matcher.entries);
    let mut merger = Merger {
        name,
        policy: Policy {
            is_draft: options.is_draft,
            overwrites: options.overwrites,
        },
        vars: input.game.map(Game::initial_vars).unwrap_or_default(),
        report,
        taken: HashMap::default(),
        aside: Vec::new(),
        versions: Vec::new(),
    };
    for &(row, position) in &matches {
        merger.merge_row(&context, row, position);
    }

    let (mut entries, mut editor) = (matcher.entries, CatalogEditor::new(input.catalog));
    for ((position, language), (_, translation)) in merger.taken {
        entries[position]
            .values
            .translations
            .insert(language, translation);
    }
    for matched in entries {
        match (matched.entry, matched.is_obsolete) {
            (None, false) => editor.add(Position::Last, matched.values),
            (None, true) => editor.add(Position::Obsolete, matched.values),
            (Some(entry), _) => {
                for (language, translation) in matched.values.translations {
                    editor.translate(&entry, language, translation);
                }
            }
        }
    }
    let changes = MergeChanges {
        editor,
        aside: merger.aside,
        versions: merger.versions,
    };
    (changes, merger.report)
}

/// Returns how the line has changed at some time, if `row` has no stamp or other sign of whether it
/// was made before or after that. The result is a phrase for a warning.
fn undated_change(row: &DocumentRow, matched: &MatchedEntry<'_>) -> Option<&'static str> {
    let depends_on_speaker =
        |cell: &TranslationCell| !cell.is_blank() && !varies_by_speaker(&cell.text);
    if row.stamp.is_some() {
        None
    } else if row.base.is_empty() && ids::is_for_other_text(matched.line_id, matched.key) {
        Some("has been reworded")
    } else {
        let is_recast = row.genders.is_none() && !matched.wording.genders.is_empty();
        (is_recast && row.cells.iter().any(depends_on_speaker)).then_some("has had another speaker")
    }
}

/// Carries out the decisions, and collects the changes and the report that result.
struct Merger<'a, 'name> {
    /// What messages call the file.
    name: &'name str,
    policy: Policy,
    /// The initial values of the game's variables, for checking placeholders.
    vars: Vec<i32>,
    report: Report,
    /// The translations to write, by entry and language, each with its line in the file.
    taken: HashMap<(usize, LanguageIndex), (usize, Translation<'a>)>,
    aside: Vec<Aside>,
    versions: Vec<NewVersion>,
}

impl<'a> Merger<'a, '_> {
    /// Reports `problem` at the place of `row`.
    fn warn(&mut self, row: &DocumentRow, problem: Diagnostic) {
        self.report.problems.push(problem.at(row.place(self.name)));
    }

    /// Merges each translation of `row` into the entry at `position`, and warns of the edits to its
    /// base text or note, which are not imported.
    fn merge_row(&mut self, context: &MergeContext<'a, '_>, row: &'a DocumentRow, position: usize) {
        let matched = &context.entries[position];
        let (base, mut made_for) = (matched.wording.base, context.made_for(row, matched));
        let is_new = |cell: &TranslationCell| {
            !cell.is_blank() && cell.text != context.current(matched, cell).text
        };
        if let Some(change) = undated_change(row, matched).filter(|_| !self.policy.overwrites) {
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
        if matched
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
            && context.script_keys.contains(&row.key_for(""))
            && !context.script_keys.contains(&matched.wording.key());
        for cell in row.cells.iter().filter(|cell| !cell.is_blank()) {
            let (theirs, past) = (
                context.theirs(row, cell, made_for),
                context.past(matched, cell),
            );
            let ours = Ours {
                translation: context.current(matched, cell),
                key: matched.key,
                base,
                past: &past,
                is_outdated,
            };
            let decision = decide(&theirs, &ours, self.policy, || {
                context.is_same_file(cell.target)
            });
            self.apply_decision(
                decision,
                context,
                (row, position),
                &theirs,
                ours.translation,
            );
        }
    }

    /// Records the changes that `decision` calls for, and reports it. `current` is the game's
    /// translation. If two rows give one line different new texts, the first is taken.
    fn apply_decision(
        &mut self,
        decision: Decision<'a>,
        context: &MergeContext<'a, '_>,
        (row, position): Match<'a>,
        theirs: &Theirs<'a>,
        current: Translation<'a>,
    ) {
        let (cell, matched) = (theirs.cell, &context.entries[position]);
        let (id, language) = (
            &context.document.targets[cell.target],
            context.languages[cell.target],
        );
        let conflict = |first: String, hint: &str| {
            let base = excerpt(matched.wording.base);
            let message = format!(
                "two {id} translations of {base}: {first}, and this file has “{}”",
                cell.text
            );
            Diagnostic::error("conflict", message).hint(hint).about(id)
        };
        let (outcome, after) = match (decision, self.taken.get(&(position, language))) {
            (Decision::Same, _) if current.review.is_some() => {
                return self.report.still_under_review += 1;
            }
            (Decision::Same, _) => return self.report.unchanged += 1,
            (Decision::Superseded, _) => (ImportOutcome::Superseded, current),
            (Decision::KeepAside, _) => {
                self.aside.push(Aside {
                    language: id.clone(),
                    line_id: matched.line_id.to_owned(),
                    base: if row.base.is_empty() {
                        matched.wording.base
                    } else {
                        &row.base
                    }
                    .to_owned(),
                    text: cell.text.clone(),
                });
                (ImportOutcome::KeptAside, current)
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
                let version = Version::new(matched.key, translation, theirs.origin);
                self.versions.push(NewVersion {
                    language: id.clone(),
                    line_id: matched.line_id.to_owned(),
                    key: matched.key,
                    version,
                });
                let displaced = matched.entry.filter(|_| displaces);
                self.aside
                    .extend(displaced.map(|entry| Aside::of(id, &entry, current)));
                if let Some(warning) = self
                    .text_warning(context.input.game, row, translation.text)
                    .filter(|_| !matched.is_obsolete)
                {
                    self.warn(row, warning.about(id));
                }
                let outcome = match current.text {
                    "" => ImportOutcome::New,
                    old if old != translation.text => ImportOutcome::Changed,
                    _ if translation.status() == Status::Done => ImportOutcome::Accepted,
                    _ => ImportOutcome::Flagged,
                };
                (outcome, translation)
            }
        };
        self.report.differences.push(Difference {
            language: cell.target,
            line: row.line,
            outcome,
            status: after.status(),
            is_obsolete: matched.is_obsolete,
            base: matched.wording.base.to_owned(),
            ours: current.text.to_owned(),
            theirs: cell.text.clone(),
        });
    }

    /// Returns a warning about a text that was taken, if it is the word TODO or has a fault that
    /// hides it from players.
    fn text_warning(
        &self,
        game: Option<&Game>,
        row: &DocumentRow,
        text: &str,
    ) -> Option<Diagnostic> {
        if text.trim().eq_ignore_ascii_case("TODO") && text.trim() != "Todo" {
            let problem = Diagnostic::warning(
                "literal-todo",
                format!("players will read the word {text} here"),
            );
            return Some(
                problem.hint("for a line that is not translated yet, leave the cell empty"),
            );
        }
        let scope = game.map(|game| MessageValues::at_start(game, &self.vars));
        fault_in(text, EngineText::with_id(&row.id), scope).map(|fault| {
            let message = format!(
                "this is imported, but players will not see it: {}",
                fault.message
            );
            Diagnostic::warning(fault.code, message).hint(fault.hint)
        })
    }
}
