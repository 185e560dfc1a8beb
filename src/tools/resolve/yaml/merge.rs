//! Merges the *copies* of one entry of `locale.yaml`, key by key. A copy is the entry as one
//! version of the file has it: a side of a git merge, or the sides' common ancestor.
//!
//! The *working* copies come from the file on disk, with either side of its conflicts, and the
//! *committed* ones from the two branches. A line's *base text* is its text in the language of the
//! scripts. A translation *under review* is hidden from players until somebody confirms that it
//! fits the line.

use super::copy::{Copies, EntryCopy};
use super::entry::{self, Pair, YamlEntry};
use crate::locale::file::EntryField;
use crate::locale::{LanguageIndex, Languages, Wording};
use crate::tools::edit::yaml::entry::{has_revision_comment, key_order};
use crate::tools::edit::yaml::revision;
use crate::tools::edit::yaml::value::{self, FieldValue};
use crate::tools::resolve::Resolver;
use crate::tools::resolve::choice::{Candidate, Candidates, MergedLine, WorkingCandidate};
use crate::tools::resolve::group::{Group, MergeEntry};
use crate::tools::resolve::sides::{Sides, between_markers};
use crate::tools::resolve::three_way::{merge_comments, merge_value};

/// Merges the entries of one file.
pub(super) struct EntryMerger<'a> {
    /// The languages of the merged file.
    pub languages: &'a Languages,
    /// The whole text of each version of the file.
    pub sides: &'a Sides,
}

impl EntryMerger<'_> {
    /// Returns the text of the one entry that replaces those of `group`, which are all for one
    /// line. `copies` is their parsed form, and `resolver` chooses between wordings and
    /// translations. The text has conflict markers around any translation that a person must
    /// choose.
    pub fn merge(
        &self,
        resolver: &mut Resolver<'_>,
        group: &Group<'_, YamlEntry<'_>>,
        copies: &Copies,
    ) -> String {
        let Copies {
            working,
            committed,
            ancestors,
        } = copies;
        let [wordings, old_wordings] =
            [working, ancestors].map(|all| all.iter().map(EntryCopy::wording).collect::<Vec<_>>());
        // The copy whose base text and context the merged entry gets.
        let primary = &working[resolver.choose_wording(&wordings, &old_wordings)];
        let [genders, old_genders] = [&wordings, &old_wordings]
            .map(|all| all.iter().map(|one| one.genders).collect::<Vec<_>>());
        // The speakers' genders are merged separately, since one branch may have reworded the line
        // while the other changed its speaker.
        let now = Wording {
            genders: merge_value(&genders, &old_genders)
                .filter(|genders| !genders.is_empty())
                .or(genders.iter().copied().max())
                .unwrap_or_default(),
            ..primary.wording()
        };
        let key = primary.record().map_or(now.key(), |record| record.key());
        let line = MergedLine {
            line_id: group.working[0].line_id(),
            key,
            wording: now,
        };

        let mut pairs = merge_pairs(primary, working, ancestors);
        let is_engine = primary.pair(EntryField::Engine).is_some();
        // In an entry for one of the engine's texts, the base language is a translation too.
        let languages = self
            .languages
            .indices()
            .filter(|&index| index != LanguageIndex::BASE || is_engine);
        let (mut translations, mut rivals) = (Vec::new(), Vec::new());
        for language in languages {
            let candidates = self.candidates(copies, language);
            let choice =
                resolver.choose_translation(candidates, &self.languages[language].id, &line);
            let field = EntryField::Text(language);
            // Keep the translator's own quoting, if a copy has the chosen text on one line.
            let has_text =
                |copy: &&EntryCopy| copy.translation(language).text == choice.translation.text;
            let typed = working
                .iter()
                .chain(committed)
                .filter(has_text)
                .find_map(|copy| copy.pair(field));
            let is_wanted =
                !choice.translation.text.is_empty() || pairs.iter().any(|pair| pair.field == field);
            let written = typed
                .filter(|pair| !pair.written.contains('\n'))
                .map(|pair| pair.written.clone());
            let written = written.unwrap_or_else(|| {
                self.pair_text(field, &FieldValue::translation(choice.translation.text))
            });
            set_pair(&mut pairs, field, is_wanted.then_some(written), is_engine);
            translations.push((language, choice.translation));
            rivals.extend(choice.rival.map(|rival| {
                (
                    field,
                    self.pair_text(field, &FieldValue::translation(rival)),
                )
            }));
        }
        let genders = (EntryField::SpeakerGender, FieldValue::text(now.genders));
        for (field, value) in value::marks(now.base, translations.iter().copied())
            .into_iter()
            .chain([genders])
        {
            set_pair(
                &mut pairs,
                field,
                value.map(|value| self.pair_text(field, &value)),
                is_engine,
            );
        }

        // A reworded entry gets `# rev` comments, which hold a hash of its wording, so that the
        // next merge conflicts rather than mixing wordings. So does one that came under review for
        // lack of git: its text may be another line's, and so may a correction of it on some other
        // branch.
        let is_doubtful = resolver.history_without_git.is_some()
            && translations.iter().any(|(_, own)| own.review.is_some());
        let is_reworded = is_doubtful
            || working.iter().chain(committed).any(|copy| {
                copy.wording() != now
                    || copy
                        .pair(EntryField::LineId)
                        .is_some_and(|pair| pair.revision.is_some())
            });
        for pair in &mut pairs {
            let is_to_do = (translations.iter()).any(|(language, own)| {
                pair.field == EntryField::Text(*language) && own.text.is_empty()
            });
            let is_kept = pair.revision.is_some() && (is_to_do || is_reworded);
            let has_revision = (is_kept || (is_reworded && has_revision_comment(pair.field)))
                && !pair.written.contains('\n');
            pair.revision = has_revision.then(|| revision::comment(key, now.genders));
        }

        let first = group.working[0];
        let margins = (
            first.indent(),
            working[0].body.column.unwrap_or(first.indent() + 2),
        );
        let body = entry::write(&pairs, margins, |pair, start| {
            let own = format!("{start}{}", pair.line());
            match rivals.iter().find(|(field, _)| *field == pair.field) {
                Some((_, written)) => between_markers(
                    &own,
                    &format!(
                        "{start}{}",
                        Pair {
                            written: written.clone(),
                            ..pair.clone()
                        }
                        .line()
                    ),
                ),
                None => own,
            }
        });
        let [leading, old_leading] = [&group.working, &group.ancestors].map(|all| {
            all.iter()
                .map(|entry| entry.leading().lines().collect())
                .collect::<Vec<Vec<&str>>>()
        });
        let [below, old_below] = [working, ancestors].map(|all| {
            all.iter()
                .map(|copy| as_strs(&copy.body.below))
                .collect::<Vec<_>>()
        });
        let margin = " ".repeat(margins.1);
        let above = merge_comments(&leading, &old_leading.concat())
            .into_iter()
            .flat_map(|line| [line, "\n"]);
        let under = merge_comments(&below, &old_below.concat())
            .into_iter()
            .flat_map(|line| [&margin, line, "\n"]);
        above.chain([body.as_str()]).chain(under).collect()
    }

    /// Returns `field` and `value` as YAML's `key: value`.
    fn pair_text(&self, field: EntryField, value: &FieldValue) -> String {
        format!(
            "{}: {}",
            field.name(self.languages),
            value.to_yaml(self.languages)
        )
    }

    /// Collects the translations into `language` that the copies have.
    fn candidates<'c>(
        &self,
        Copies {
            working,
            committed,
            ancestors,
        }: &'c Copies,
        language: LanguageIndex,
    ) -> Candidates<'c> {
        let of = |copy: &'c EntryCopy| Candidate::new(copy.translation(language), copy.wording());
        let known: Vec<&str> = committed
            .iter()
            .map(|copy| copy.translation(language).text)
            .collect();
        let working_candidate = |copy: &'c EntryCopy| {
            let candidate = of(copy);
            // Inside conflict markers, git may have put a line of another entry here. The sign is a
            // pair that was committed somewhere in the file, but not in this entry.
            let text = candidate.translation.text;
            let is_in_markers = working
                .iter()
                .any(|other| other.translation(language).text != text);
            let pair = copy
                .pair(EntryField::Text(language))
                .filter(|_| is_in_markers && !known.contains(&text));
            WorkingCandidate {
                candidate,
                may_be_misplaced: pair.is_some_and(|pair| self.sides.was_committed(&pair.written)),
            }
        };
        Candidates {
            working: working.iter().map(working_candidate).collect(),
            committed: committed.iter().map(of).collect(),
            ancestors: ancestors.iter().map(of).collect(),
        }
    }
}

fn as_strs(lines: &[String]) -> Vec<&str> {
    lines.iter().map(String::as_str).collect()
}

/// Sets the pair for `field` to `written`, which is a whole `key: value`, or removes it for `None`.
///
/// A new pair goes where `sync` would put it, which depends on `is_engine`: whether the entry is
/// for one of the engine's own texts, such as a menu's label. The comments of a removed pair go
/// above the next one, or else above the last.
fn set_pair(pairs: &mut Vec<Pair>, field: EntryField, written: Option<String>, is_engine: bool) {
    match (pairs.iter().position(|pair| pair.field == field), written) {
        (Some(at), Some(written)) => pairs[at].written = written,
        (Some(at), None) => {
            let Pair { above, comment, .. } = pairs.remove(at);
            let heir = at.min(pairs.len() - 1);
            pairs[heir].above.extend(
                above
                    .into_iter()
                    .chain([comment])
                    .filter(|comment| !comment.is_empty()),
            );
        }
        (None, Some(written)) => {
            let before = pairs
                .iter()
                .rposition(|pair| key_order(pair.field, is_engine) < key_order(field, is_engine));
            let pair = Pair {
                field,
                unknown_key: String::new(),
                written,
                above: Vec::new(),
                comment: String::new(),
                revision: None,
            };
            pairs.insert(before.map_or(pairs.len(), |at| at + 1), pair);
        }
        (None, None) => {}
    }
}

/// Merges the pairs of the `working` copies, and their comments. The keys that identify the line
/// come from `primary`, the copy whose wording was chosen. Any other takes the first value that
/// differs from the `ancestors`, and is dropped if one side removed it and none changed it.
fn merge_pairs(primary: &EntryCopy, working: &[EntryCopy], ancestors: &[EntryCopy]) -> Vec<Pair> {
    // Each key once. A new one goes after the key that it follows in its own copy, and never before
    // the first, which has the dash.
    let mut keys: Vec<&Pair> = Vec::new();
    for copy in working {
        let mut after = 0;
        for pair in &copy.body.pairs {
            let known = keys.iter().position(|known| known.has_same_key(pair));
            let at = known.unwrap_or(after.max(1).min(keys.len()));
            if known.is_none() {
                keys.insert(at, pair);
            }
            after = at + 1;
        }
    }
    let merge = |key: &Pair| {
        let [sides, old] = [working, ancestors].map(|all| {
            all.iter()
                .map(|copy| copy.pair_like(key))
                .collect::<Vec<_>>()
        });
        let [values, old_values] = [&sides, &old].map(|all| {
            all.iter()
                .map(|pair| pair.map(|pair| &pair.written))
                .collect::<Vec<_>>()
        });
        let mut changed = values
            .iter()
            .flatten()
            .copied()
            .filter(|&value| !old_values.contains(&Some(value)));
        let written = match key.field {
            EntryField::Text(LanguageIndex::BASE) | EntryField::Context | EntryField::Only
                if primary.pair(EntryField::Engine).is_none() =>
            {
                &primary.pair_like(key)?.written
            }
            _ => changed
                .next()
                .or_else(|| merge_value(&values, &old_values)?)?,
        };
        let comments = |of: fn(&Pair) -> Vec<&str>| -> Vec<String> {
            let all: Vec<Vec<&str>> = sides.iter().flatten().map(|pair| of(pair)).collect();
            let old: Vec<&str> = old.iter().flatten().flat_map(|pair| of(pair)).collect();
            merge_comments(&all, &old)
                .into_iter()
                .filter(|comment| !comment.is_empty())
                .map(str::to_owned)
                .collect()
        };
        let mut above = comments(|pair| as_strs(&pair.above));
        // A note or an unknown key may be somebody's own work, which `sync` could not restore from
        // the scripts. So the value that loses is kept as a comment.
        if matches!(key.field, EntryField::Unknown | EntryField::Note) {
            let others = changed
                .filter(|&other| other != written)
                .flat_map(|other| other.lines());
            above.extend(others.map(|line| format!("# On the other branch: {}", line.trim())));
        }
        Some(Pair {
            written: written.clone(),
            above,
            comment: comments(|pair| vec![&pair.comment]).join("  "),
            revision: sides
                .iter()
                .flatten()
                .find_map(|pair| pair.revision.clone()),
            ..key.clone()
        })
    };
    keys.into_iter().filter_map(merge).collect()
}
