//! Merges the sides of `locale.yaml`.

mod entry;
mod merge;
mod outline;

use rayon::prelude::*;

use self::entry::Entry;
use self::merge::Context;
use self::outline::{Top, is_content, tops};
use super::Resolver;
use super::choice::merged_comments;
use super::sides::{self, Sides};
use crate::assets::yaml::{self, Node};
use crate::diagnostic::Source;
use crate::locale::file::Section;
use crate::locale::{Catalog, LanguageId, Languages};
use crate::tools::edit::yaml::{reindent, with_items};

const LOCALES: &str = "locales";

pub(super) fn resolve(resolver: &mut Resolver<'_>, sides: &Sides) -> Option<String> {
    let outline = merged_tops(sides)?;
    let (_, header) = outline.iter().find(|(name, _)| name == LOCALES)?;
    let empty = Catalog::parse(&Source::new("", header)).ok()?;
    let languages = empty.languages();
    resolver.prepare(sides, &empty);
    let context = Context {
        header,
        languages,
        sides,
    };
    let versions = sides.versions(|text| entries(text, languages))?;
    let groups = versions.groups();
    let read = |group| match super::group::Group::is_settled(group)
        && !has_key_twice(group.working[0], languages)
    {
        true => Some(None),
        false => context.copies(group).map(Some),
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
                .map(|copies| context.merge(resolver, group, copies));
            let text = merged.as_deref().unwrap_or(first.text);
            match first.indent() == indent {
                true => out += text,
                false => out += &(reindent(text, first.indent(), indent) + "\n"),
            }
        }
    }
    Catalog::parse(&Source::new("", sides::ours(&out)))
        .ok()
        .map(|_| out)
}

fn has_key_twice(entry: &Entry<'_>, languages: &Languages) -> bool {
    entry.keys(languages).is_some_and(|keys| {
        let pairs = &keys.pairs;
        (0..pairs.len()).any(|at| pairs[..at].iter().any(|other| other.has_key_of(&pairs[at])))
    })
}

/// `None` if a list has anything but entries with dashes.
fn entries<'a>(text: &'a str, languages: &Languages) -> Option<Vec<Entry<'a>>> {
    let mut all = Vec::new();
    for top in tops(text) {
        let Some(section) = top.section() else {
            continue;
        };
        if top.text.lines().filter(|line| is_content(line)).count() > 1 {
            return None;
        }
        let read = top
            .entries
            .par_iter()
            .map(|text| Entry::read(text, section, languages));
        all.extend(read.collect::<Option<Vec<_>>>()?);
    }
    Some(all)
}

/// The name and the merged text of each top-level key, without the entries of the two lists.
fn merged_tops(sides: &Sides) -> Option<Vec<(String, String)>> {
    let [ours, theirs] = sides.working.each_ref().map(|text| tops(text));
    let base = tops(sides.base.as_deref().unwrap_or_default());
    let mut merged: Vec<(String, String)> = Vec::new();
    for Top { name, .. } in ours.iter().chain(&theirs) {
        if merged.iter().any(|(known, _)| known == name) {
            continue;
        }
        let texts = |tops: &'_ [Top<'_>]| -> Vec<String> {
            let named = tops.iter().filter(|top| top.name == *name);
            named.map(|top| top.text.to_owned()).collect()
        };
        let old = texts(&base).pop();
        let mut all = [texts(&ours), texts(&theirs)].concat().into_iter();
        let first = all.next()?;
        let text = all.try_fold(first, |ours, theirs| {
            merged_top(name, ours, &theirs, old.as_deref())
        })?;
        merged.push((name.clone(), text));
    }
    // The comments at the end of the file stay there.
    merged.sort_by_key(|(name, _)| name.is_empty());
    Some(merged)
}

fn merged_top(name: &str, ours: String, theirs: &str, old: Option<&str>) -> Option<String> {
    if ours == theirs || old == Some(theirs) {
        return Some(ours);
    }
    if old == Some(&ours) {
        return Some(theirs.to_owned());
    }
    let (merged, others) = match name {
        LOCALES => merged_locales(&ours, theirs, old)?,
        _ if Section::ALL.iter().any(|section| section.name() == name) => {
            (ours.replace(": []", ":"), Vec::new())
        }
        _ => (
            ours.clone(),
            theirs
                .lines()
                .filter(|line| is_content(line))
                .map(str::to_owned)
                .collect(),
        ),
    };
    let comments = |text| -> Vec<&str> {
        str::lines(text)
            .filter_map(|line| Some(line[line.find('#')?..].trim_end()))
            .collect()
    };
    let lacking = merged_comments(&[comments(theirs)], &[]).into_iter();
    let lacking = lacking.filter(|comment| {
        !merged.contains(comment) && !old.is_some_and(|old| old.contains(comment))
    });
    let others = others.iter().filter(|line| !ours.contains(*line));
    let notes: String = (lacking.map(|comment| format!("{comment}\n")))
        .chain(others.map(|line| format!("# On the other branch: {}\n", line.replace('\n', " "))))
        .collect();
    let gap = merged.len() - merged.trim_start_matches('\n').len();
    Some([&merged[..gap], &notes, &merged[gap..]].concat())
}

/// Our list of languages with their additions and changes, and those of their lines that clash with ours.
fn merged_locales(ours: &str, theirs: &str, old: Option<&str>) -> Option<(String, Vec<String>)> {
    let items = |text: &str| -> Option<Vec<(LanguageId, String)>> {
        let source = Source::new("", text);
        let tree = yaml::tree(&source, 0..text.len()).ok()?;
        let item = |item: &Node<'_>| {
            let id = item.get("id").unwrap_or(item).text()?.parse().ok()?;
            Some((id, text[item.span.clone()].to_owned()))
        };
        tree.pairs().first()?.1.items().iter().map(item).collect()
    };
    let (known, old) = (items(ours)?, old.and_then(items).unwrap_or_default());
    let (mut merged, mut new, mut clashes) = (ours.to_owned(), Vec::new(), Vec::new());
    for (id, text) in items(theirs)?
        .into_iter()
        .filter(|item| !old.contains(item))
    {
        match known.iter().find(|(known, _)| *known == id) {
            None => new.push(text),
            Some((_, own)) if *own == text => {}
            // A bare id, such as `de`, is also a part of other words.
            Some(own) if old.contains(own) && merged.matches(&own.1).count() == 1 => {
                merged = merged.replace(&own.1, &text)
            }
            Some(_) => clashes.push(text),
        }
    }
    let source = Source::new("", merged);
    Some((
        with_items(&source, 0..source.text.len(), &new).ok()?,
        clashes,
    ))
}
