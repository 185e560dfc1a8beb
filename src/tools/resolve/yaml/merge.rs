//! Merges the copies of one entry of `locale.yaml`, key by key.

use super::entry::{self, Entry, Keys, Pair};
use crate::diagnostic::Source;
use crate::locale::file::{Field, Record, Section};
use crate::locale::{Catalog, LanguageIndex, Languages, Translation, Wording};
use crate::tools::edit::yaml::entry::{is_tagged, rank};
use crate::tools::edit::yaml::revision;
use crate::tools::edit::yaml::value::{self, Value};
use crate::tools::resolve::Resolver;
use crate::tools::resolve::choice::{Candidate, Candidates, changed_of, merged_comments};
use crate::tools::resolve::group::{Group, Item};
use crate::tools::resolve::sides::{Sides, marked};

/// What the entries of a file are merged with.
pub(super) struct Context<'a> {
    /// The merged `locales`, and the languages of that.
    pub header: &'a str,
    pub languages: &'a Languages,
    pub sides: &'a Sides,
}

/// One version of an entry, with each key once.
pub(super) struct Copy {
    keys: Keys,
    /// Of a file with just this entry.
    catalog: Catalog,
}

impl Copy {
    fn record(&self) -> Option<Record<'_>> {
        self.catalog.file().entries(Section::Lines).next()
    }

    fn wording(&self) -> Wording<'_> {
        self.record()
            .map(|record| record.wording())
            .unwrap_or_default()
    }

    fn translation(&self, language: LanguageIndex) -> Translation<'_> {
        self.record()
            .map(|record| record.translation(language))
            .unwrap_or_default()
    }

    fn pair(&self, field: Field) -> Option<&Pair> {
        self.keys.pairs.iter().find(|pair| pair.field == field)
    }

    fn like(&self, other: &Pair) -> Option<&Pair> {
        self.keys.pairs.iter().find(|pair| pair.has_key_of(other))
    }
}

/// The working, committed and ancestral copies of an entry.
pub(super) type Copies = [Vec<Copy>; 3];

impl Context<'_> {
    /// `None` if an entry of `group` cannot be read.
    pub fn copies(&self, group: &Group<'_, Entry<'_>>) -> Option<Copies> {
        let read = |entries: &Vec<&Entry<'_>>| {
            let each: Vec<Vec<Copy>> = entries
                .iter()
                .map(|entry| self.copies_of(entry))
                .collect::<Option<_>>()?;
            Some(each.into_iter().flatten().collect())
        };
        Some([
            read(&group.working)?,
            read(&group.committed)?,
            read(&group.ancestors)?,
        ])
    }

    /// An entry that has a key twice gives two copies: one with the first of each, and one with the last.
    fn copies_of(&self, entry: &Entry<'_>) -> Option<Vec<Copy>> {
        let Keys {
            pairs,
            below,
            column,
        } = entry.keys(self.languages)?;
        let alike = |pair: &Pair| {
            pairs
                .iter()
                .filter(|other| other.has_key_of(pair))
                .cloned()
                .collect::<Vec<_>>()
        };
        let depth = pairs.iter().map(|pair| alike(pair).len()).max()?;
        let copy = |nth: usize| {
            let firsts = pairs
                .iter()
                .enumerate()
                .filter(|&(at, pair)| !pairs[..at].iter().any(|other| other.has_key_of(pair)));
            let pairs: Vec<Pair> = firsts
                .filter_map(|(_, pair)| alike(pair).into_iter().take(nth + 1).next_back())
                .collect();
            let margins = (entry.indent(), column.unwrap_or(entry.indent() + 2));
            let body = entry::write(&pairs, margins, |pair, start| {
                format!("{start}{}\n", pair.written)
            });
            let catalog =
                Catalog::parse(&Source::new("", format!("{}lines:\n{body}", self.header))).ok()?;
            let keys = Keys {
                pairs,
                below: below.clone(),
                column,
            };
            Some(Copy { keys, catalog })
        };
        (0..depth).map(copy).collect()
    }

    /// The text of the merged entry.
    pub fn merge(
        &self,
        resolver: &mut Resolver<'_>,
        group: &Group<'_, Entry<'_>>,
        copies: &Copies,
    ) -> String {
        let [working, committed, ancestors] = copies;
        let [wordings, old_wordings] =
            [working, ancestors].map(|all| all.iter().map(Copy::wording).collect::<Vec<_>>());
        let primary = &working[resolver.present(&wordings, &old_wordings)];
        let [genders, old_genders] = [&wordings, &old_wordings]
            .map(|all| all.iter().map(|one| one.genders).collect::<Vec<_>>());
        let now = Wording {
            genders: changed_of(&genders, &old_genders)
                .filter(|genders| !genders.is_empty())
                .or(genders.iter().copied().max())
                .unwrap_or_default(),
            ..primary.wording()
        };
        let key = primary.record().map_or(now.key(), |record| record.key());
        let mut pairs = merged_pairs(primary, working, ancestors);
        let is_engine = primary.pair(Field::Engine).is_some();
        let languages = self
            .languages
            .indices()
            .filter(|&index| index != LanguageIndex::BASE || is_engine);
        let (mut translations, mut rivals) = (Vec::new(), Vec::new());
        for language in languages {
            let line = (&self.languages[language].id, group.working[0].line_id());
            let choice = resolver.choose(self.candidates(copies, language), (&now, key), line);
            let field = Field::Text(language);
            // The text stays as it was typed, if any copy has it so.
            let has_text =
                |copy: &&Copy| copy.translation(language).text == choice.translation.text;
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
                self.pair_text(field, &Value::translation(choice.translation.text))
            });
            put(&mut pairs, field, is_wanted.then_some(written), is_engine);
            translations.push((language, choice.translation));
            rivals.extend(
                choice
                    .rival
                    .map(|rival| (field, self.pair_text(field, &Value::translation(rival)))),
            );
        }
        let genders = (Field::SpeakerGender, Value::text(now.genders));
        for (field, value) in value::marks(now.base, translations.iter().copied())
            .into_iter()
            .chain([genders])
        {
            put(
                &mut pairs,
                field,
                value.map(|value| self.pair_text(field, &value)),
                is_engine,
            );
        }

        // What came under review for lack of git may be another line's, and so may a later correction of it.
        let is_doubtful =
            resolver.unaided.is_some() && translations.iter().any(|(_, own)| own.review.is_some());
        let is_reworded = is_doubtful
            || working.iter().chain(committed).any(|copy| {
                copy.wording() != now
                    || copy
                        .pair(Field::LineId)
                        .is_some_and(|pair| pair.revision.is_some())
            });
        for pair in &mut pairs {
            let is_to_do = (translations.iter())
                .any(|(language, own)| pair.field == Field::Text(*language) && own.text.is_empty());
            let is_kept = pair.revision.is_some() && (is_to_do || is_reworded);
            let has_revision =
                (is_kept || (is_reworded && is_tagged(pair.field))) && !pair.written.contains('\n');
            pair.revision = has_revision.then(|| revision::comment(key, now.genders));
        }

        let first = group.working[0];
        let margins = (
            first.indent(),
            first.indent()
                + working[0]
                    .keys
                    .column
                    .map_or(2, |column| column - first.indent()),
        );
        let body = entry::write(&pairs, margins, |pair, start| {
            let own = format!("{start}{}", pair.line());
            match rivals.iter().find(|(field, _)| *field == pair.field) {
                Some((_, written)) => marked(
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
                .map(|copy| as_strs(&copy.keys.below))
                .collect::<Vec<_>>()
        });
        let margin = " ".repeat(margins.1);
        let above = merged_comments(&leading, &old_leading.concat())
            .into_iter()
            .flat_map(|line| [line, "\n"]);
        let under = merged_comments(&below, &old_below.concat())
            .into_iter()
            .flat_map(|line| [&margin, line, "\n"]);
        above.chain([body.as_str()]).chain(under).collect()
    }

    fn pair_text(&self, field: Field, value: &Value) -> String {
        format!(
            "{}: {}",
            field.name(self.languages),
            value.to_yaml(self.languages)
        )
    }

    fn candidates<'c>(
        &self,
        [working, committed, ancestors]: &'c Copies,
        language: LanguageIndex,
    ) -> Candidates<'c> {
        let of = |copy: &'c Copy| Candidate::new(copy.translation(language), copy.wording());
        let known: Vec<&str> = committed
            .iter()
            .map(|copy| copy.translation(language).text)
            .collect();
        let in_file = |copy: &'c Copy| {
            let candidate = of(copy);
            // Inside markers, git may have set another entry's line against this one's.
            let text = candidate.translation.text;
            let is_in_markers = working
                .iter()
                .any(|other| other.translation(language).text != text);
            let pair = copy
                .pair(Field::Text(language))
                .filter(|_| is_in_markers && !known.contains(&text));
            (
                candidate,
                pair.is_some_and(|pair| self.sides.was_committed(&pair.written)),
            )
        };
        Candidates {
            working: working.iter().map(in_file).collect(),
            committed: committed.iter().map(of).collect(),
            ancestors: ancestors.iter().map(of).collect(),
        }
    }
}

fn as_strs(lines: &[String]) -> Vec<&str> {
    lines.iter().map(String::as_str).collect()
}

/// Gives `field` that text, or removes it. The comments of a key that is removed go to the one before.
fn put(pairs: &mut Vec<Pair>, field: Field, written: Option<String>, is_engine: bool) {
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
                .rposition(|pair| rank(pair.field, is_engine) < rank(field, is_engine));
            let pair = Pair {
                field,
                own_key: String::new(),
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

/// Every key of the `working` copies that no side has removed, with the comments of all of them.
/// `primary` gives those that name the line.
fn merged_pairs(primary: &Copy, working: &[Copy], ancestors: &[Copy]) -> Vec<Pair> {
    let mut keys: Vec<&Pair> = Vec::new();
    for copy in working {
        let mut after = 0;
        for pair in &copy.keys.pairs {
            let known = keys.iter().position(|known| known.has_key_of(pair));
            let at = known.unwrap_or(after.max(1).min(keys.len()));
            if known.is_none() {
                keys.insert(at, pair);
            }
            after = at + 1;
        }
    }
    let merge = |key: &Pair| {
        let [sides, old] = [working, ancestors]
            .map(|all| all.iter().map(|copy| copy.like(key)).collect::<Vec<_>>());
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
            Field::Text(LanguageIndex::BASE) | Field::Context | Field::Only
                if primary.pair(Field::Engine).is_none() =>
            {
                &primary.like(key)?.written
            }
            _ => changed
                .next()
                .or_else(|| changed_of(&values, &old_values)?)?,
        };
        let comments = |of: fn(&Pair) -> Vec<&str>| -> Vec<String> {
            let all: Vec<Vec<&str>> = sides.iter().flatten().map(|pair| of(pair)).collect();
            let old: Vec<&str> = old.iter().flatten().flat_map(|pair| of(pair)).collect();
            merged_comments(&all, &old)
                .into_iter()
                .filter(|comment| !comment.is_empty())
                .map(str::to_owned)
                .collect()
        };
        let mut above = comments(|pair| as_strs(&pair.above));
        // The scripts say nothing about these, so the other side's value is somebody's own work.
        if matches!(key.field, Field::Unknown | Field::Note) {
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
