//! Plural rules: which form of a `plural` or `selectordinal` a number takes in a language.
//!
//! The rules are Unicode CLDR's, for every language that it has. They are in `cldr.txt`, which the
//! script `refresh` beside it writes from CLDR's latest release. ICU4X's compiled data has only
//! about half of these languages, and none in a second script, such as `sr_Latn`.

mod condition;

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use foldhash::HashMap;
use icu_locale::LanguageIdentifier;
use icu_locale::subtags::{Language, Region};
use serde::Serialize;

use self::condition::Condition;
use crate::locale::LanguageId;

/// The name of every plural form, in CLDR's order.
pub(super) const FORM_NAMES: [&str; 6] = ["zero", "one", "two", "few", "many", OTHER];

/// The form of the numbers that take no other. Every language has it.
pub(super) const OTHER: &str = "other";

/// Unicode CLDR's plural rules, in paragraphs as [`paragraphs`] reads them.
const CLDR: &str = include_str!("cldr.txt");

/// For each type of plural and each language, its lines of [`CLDR`]. They are parsed only when they
/// are used. A script is no part of the key, since it makes no difference to the rules.
static RULES_BY_LANGUAGE: LazyLock<HashMap<RulesKey, &str>> = LazyLock::new(|| {
    let mut all = HashMap::default();
    for (plural_type, tags, lines) in paragraphs() {
        for id in tags.split(' ').flat_map(LanguageIdentifier::try_from_str) {
            all.insert((plural_type, id.language, id.region), lines);
        }
    }
    all
});

type RulesKey = (PluralType, Language, Option<Region>);

/// Returns each paragraph of [`CLDR`] as its type, its language tags, and its lines of forms.
fn paragraphs() -> impl Iterator<Item = (PluralType, &'static str, &'static str)> {
    // Git may have checked the file out with Windows line breaks.
    let blank_line = if CLDR.contains('\r') {
        "\r\n\r\n"
    } else {
        "\n\n"
    };
    CLDR.split(blank_line).filter_map(|paragraph| {
        let (heading, lines) = paragraph.split_once('\n')?;
        match heading.trim_end().split_once(": ")? {
            ("cardinal", tags) => Some((PluralType::Cardinal, tags, lines)),
            ("ordinal", tags) => Some((PluralType::Ordinal, tags, lines)),
            _ => None,
        }
    })
}

/// Splits a line of [`CLDR`] into the name of a form, its condition, and its sample numbers.
fn split_form(line: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = line.split_once(':')?;
    let (condition, samples) = rest.split_once('@')?;
    Some((name, condition, samples))
}

/// Whether a number counts things ("2 keys") or ranks them ("2nd key").
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum PluralType {
    Cardinal,
    Ordinal,
}

impl PluralType {
    /// Returns the type of a [`PlaceholderKind::Plural`](super::PlaceholderKind::Plural) that has
    /// this `ordinal`.
    pub fn from_ordinal(ordinal: bool) -> Self {
        if ordinal {
            Self::Ordinal
        } else {
            Self::Cardinal
        }
    }
}

/// The forms besides `other` that one language has, each with the condition for taking it.
#[derive(Serialize)]
pub(super) struct PluralRules(Vec<(&'static str, Condition)>);

impl PluralRules {
    /// Returns the rules of `language`: those of its region or of the nearest one that it inherits
    /// from (`pt_AO` has those of `pt_PT`), else those of the language itself. In a language that
    /// CLDR has no rules for, all numbers take `other`.
    pub fn new(language: &LanguageId, plural_type: PluralType) -> Self {
        let code = language.locale().id.language;
        let lines = (language.regions().into_iter())
            .find_map(|region| RULES_BY_LANGUAGE.get(&(plural_type, code, region)));
        let forms = lines.unwrap_or(&"").lines().filter_map(split_form);
        let forms = forms.filter(|&(name, ..)| name != OTHER);
        let parse = |(name, condition, _)| Some((name, Condition::parse(condition)?));
        Self(forms.filter_map(parse).collect())
    }

    /// Returns the name of the form that `number` takes. Its sign makes no difference.
    pub fn form_for(&self, number: i64) -> &'static str {
        let mut forms = self.0.iter();
        let form = forms.find(|(_, condition)| condition.holds_for(number.unsigned_abs()));
        form.map_or(OTHER, |&(name, _)| name)
    }
}

/// Returns the cardinal and the ordinal rules of `language`, for the browser kit. Its `message.js`
/// reads each as the type `PluralRules`.
#[cfg(feature = "tools")]
pub(crate) fn exported_rules(language: &LanguageId) -> [impl Serialize + use<>; 2] {
    [PluralType::Cardinal, PluralType::Ordinal].map(|kind| PluralRules::new(language, kind))
}

/// The names of plural forms, each with some numbers that take it.
pub type Forms = Vec<(&'static str, Vec<i64>)>;

/// Returns the forms besides `other` that numbers in `range` take in `language`, in CLDR's order.
/// They are those of `selectordinal` if `ordinal` is set, and else those of `plural`.
pub fn reached_forms(language: &LanguageId, range: RangeInclusive<i64>, ordinal: bool) -> Forms {
    // A sample is enough, since the rules look at the last three digits and at whole millions.
    let (min, max) = range.into_inner();
    let start = min.max(0).min(max);
    let million = (start / 1_000_000 + 1) * 1_000_000;
    let samples = (start..=max.min(start + 1200))
        .chain(min.max(start - 1200)..start)
        .chain((million <= max).then_some(million));
    let rules = PluralRules::new(language, PluralType::from_ordinal(ordinal));
    let mut forms: Forms = FORM_NAMES.map(|name| (name, Vec::new())).into();
    for number in samples {
        let taken = rules.form_for(number);
        if let Some((_, numbers)) = forms.iter_mut().find(|(name, _)| *name == taken) {
            numbers.push(number);
        }
    }
    forms.retain(|(name, numbers)| *name != OTHER && !numbers.is_empty());
    forms
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sample_of_cldr_takes_its_form_in_every_language() {
        let mut checked = 0;
        for (plural_type, tags, lines) in paragraphs() {
            for tag in tags.split(' ') {
                let rules = PluralRules::new(&tag.parse().unwrap(), plural_type);
                // A condition that did not parse would be missing here.
                assert_eq!(rules.0.len() + 1, lines.lines().count(), "{tag}");
                for (name, _, samples) in lines.lines().map(|line| split_form(line).unwrap()) {
                    for sample in samples.split_whitespace() {
                        let (first, last) = sample.split_once('~').unwrap_or((sample, sample));
                        for number in first.parse::<i64>().unwrap()..=last.parse().unwrap() {
                            let taken = [number, -number].map(|number| rules.form_for(number));
                            assert_eq!(taken, [name; 2], "{plural_type:?} {number} in {tag}");
                        }
                    }
                }
                checked += 1;
            }
        }
        assert!(checked > 300, "only {checked} sets of rules");
    }

    #[test]
    fn a_region_or_script_has_the_rules_of_its_language_or_parent_region() {
        for (tag, number, form) in [
            ("pt", 0, "one"),
            ("pt_BR", 0, "one"),
            ("pt_PT", 0, "other"),
            ("pt_AO", 0, "other"),
            // CLDR gives it the number formats of English, but its words are Hindi.
            ("hi_Latn", 0, "one"),
            ("sr_RS@latin", 22, "few"),
            ("iw", 2, "two"),
            ("en-x-pirate", 1, "one"),
            ("tlh", 1, "other"),
        ] {
            let rules = PluralRules::new(&tag.parse().unwrap(), PluralType::Cardinal);
            assert_eq!(rules.form_for(number), form, "{tag}");
        }
    }
}
