//! Merges the two sides of `locale.yaml` after a git merge. That file lists the game's languages,
//! and has an *entry* for each line of the game, with its translations.
//!
//! `outline` cuts each version into top-level keys and entries. `top_level` merges everything but
//! the entries. An entry that both branches have changed is parsed by `copy` and merged by `merge`,
//! and any other keeps its text.

mod copy;
mod entry;
mod merge;
mod outline;
mod top_level;

use rayon::prelude::*;

use self::copy::Copies;
use self::entry::YamlEntry;
use self::merge::EntryMerger;
use self::outline::{is_content, top_level_keys};
use self::top_level::{LOCALES, merge_top_level};
use super::Resolver;
use super::group::Group;
use super::sides::{self, Sides};
use crate::diagnostic::Source;
use crate::locale::file::Section;
use crate::locale::{Catalog, Languages};
use crate::tools::edit::yaml::reindent;

/// Returns the merged text of `locale.yaml`. It has conflict markers where a person must choose.
/// Returns `None` if a side cannot be parsed, or if the result would not be a valid file.
pub(super) fn resolve(resolver: &mut Resolver<'_>, sides: &Sides) -> Option<String> {
    let outline = merge_top_level(sides)?;
    let (_, header) = outline.iter().find(|(name, _)| name == LOCALES)?;
    let header_only = Catalog::parse(&Source::new("", header)).ok()?;
    let languages = header_only.languages();
    resolver.load_history_if_needed(sides, &header_only);
    let merger = EntryMerger { languages, sides };
    let versions = sides.parse(|text| parse_entries(text, languages))?;
    let groups = versions.groups();
    // The outer `None` is a failure to parse. The inner one is a group that needs no merging.
    let read = |group| match Group::is_settled(group) && !has_key_twice(group.working[0], languages)
    {
        true => Some(None),
        false => Copies::read(group, header, languages).map(Some),
    };
    let copies: Vec<_> = groups.par_iter().map(read).collect::<Option<_>>()?;

    let mut out = String::new();
    for (name, text) in &outline {
        out += text;
        let is_here = |section: Section| section.name() == name;
        let mut listed = groups
            .iter()
            .zip(&copies)
            .filter(|(group, _)| is_here(group.working[0].section))
            .peekable();
        let indent = listed
            .peek()
            .map_or(0, |(group, _)| group.working[0].indent());
        for (group, copies) in listed {
            let first = group.working[0];
            let merged = copies
                .as_ref()
                .map(|copies| merger.merge(resolver, group, copies));
            let text = merged.as_deref().unwrap_or(first.text);
            match first.indent() == indent {
                true => out += text,
                false => out += &(reindent(text, first.indent(), indent) + "\n"),
            }
        }
    }
    Catalog::parse(&Source::new("", sides::our_side(&out)))
        .ok()
        .map(|_| out)
}

/// Returns whether `entry` repeats a key, as when git has cleanly merged two additions of it.
fn has_key_twice(entry: &YamlEntry<'_>, languages: &Languages) -> bool {
    entry.body(languages).is_some_and(|body| {
        let pairs = &body.pairs;
        (0..pairs.len()).any(|at| {
            pairs[..at]
                .iter()
                .any(|other| other.has_same_key(&pairs[at]))
        })
    })
}

/// Returns the entries in `text`: those of the list `lines`, and those of `obsolete`, whose lines
/// have left the game. Returns `None` if either list holds anything but entries that start with a
/// dash.
fn parse_entries<'a>(text: &'a str, languages: &Languages) -> Option<Vec<YamlEntry<'a>>> {
    let mut all = Vec::new();
    for top in top_level_keys(text) {
        let Some(section) = top.section() else {
            continue;
        };
        if top.text.lines().filter(|line| is_content(line)).count() > 1 {
            return None;
        }
        let read = top
            .entries
            .par_iter()
            .map(|text| YamlEntry::read(text, section, languages));
        all.extend(read.collect::<Option<Vec<_>>>()?);
    }
    Some(all)
}
