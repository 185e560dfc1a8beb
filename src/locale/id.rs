//! Language ids as files, systems and people write them, and how closely two of them are related.

use std::fmt;
use std::str::FromStr;

use icu_locale::subtags::{Language, Region, Script, language};
use icu_locale::{
    DataLocale, LanguageIdentifier, Locale, LocaleCanonicalizer, LocaleDirectionality,
    LocaleExpander, LocaleFallbacker,
};

/// A language such as `fr_FR`. Letter case, `-` against `_`, and old codes such as `iw` make no
/// difference to equality. It prints as it was written.
#[derive(Clone, Debug)]
pub struct LanguageId {
    /// The id as it was written.
    written: String,
    /// The id in canonical form.
    locale: Box<Locale>,
    /// The id with its likely script and region filled in.
    full: LanguageIdentifier,
}

impl LanguageId {
    /// Returns the id `en`.
    pub fn english() -> Self {
        Self::from_locale("en", icu_locale::locale!("en"))
    }

    /// Returns the id for `locale`, which was parsed from `written`.
    fn from_locale(written: &str, mut locale: Locale) -> Self {
        LocaleCanonicalizer::new_extended().canonicalize(&mut locale);
        let mut full = locale.id.clone();
        LocaleExpander::new_extended().maximize(&mut full);
        Self {
            written: written.to_owned(),
            locale: Box::new(locale),
            full,
        }
    }

    /// Returns the id as it was written.
    pub fn as_str(&self) -> &str {
        &self.written
    }

    /// Returns the id in canonical form, for use with ICU4X.
    pub fn locale(&self) -> &Locale {
        &self.locale
    }

    /// Returns the standard BCP 47 form, such as `fr-FR`.
    pub fn tag(&self) -> String {
        self.locale.to_string()
    }

    /// Returns the tag with its likely script and region, such as `zh-Hant-TW`. Fonts choose the
    /// shapes of glyphs by that.
    pub fn full_tag(&self) -> String {
        self.full.to_string()
    }

    /// Whether its script is written from right to left.
    pub fn is_right_to_left(&self) -> bool {
        LocaleDirectionality::new_extended().is_right_to_left(&self.full)
    }

    /// Whether Unicode CLDR knows the language. That tells `sign.fr.png`, the French version of an
    /// image, from a file that is merely called `sign.old.png`.
    pub fn is_known(&self) -> bool {
        LocaleExpander::new_common()
            .get_likely_script(&self.locale.id.language.into())
            .is_some()
    }

    /// Whether this names a language with no region or other variety, as `fr` and `sr_Latn` do.
    pub fn is_general(&self) -> bool {
        let id = &self.locale.id;
        id.region.is_none() && id.variants.is_empty() && self.locale.extensions.is_empty()
    }

    /// Returns the id without its region or variety: `sr-Latn` for `sr_Latn_RS`.
    pub fn general(&self) -> Self {
        let locale: Locale =
            LanguageIdentifier::from((self.locale.id.language, self.locale.id.script, None)).into();
        Self::from_locale(&locale.to_string(), locale)
    }

    /// Whether both are the same language in the same script, whatever their regions.
    pub fn is_same_language_and_script(&self, other: &Self) -> bool {
        self.family() == other.family()
    }

    /// Returns the language and script, by which [`Self::is_same_language_and_script`] compares.
    fn family(&self) -> (Language, Option<Script>) {
        // Systems say Bokmål or Nynorsk where games say Norwegian.
        let is_norwegian = matches!(self.full.language.as_str(), "nb" | "nn");
        (
            if is_norwegian {
                language!("no")
            } else {
                self.full.language
            },
            self.full.script,
        )
    }

    /// Returns this locale's region and those that it inherits from in CLDR: Angola, then Portugal,
    /// then none for `pt_AO`.
    pub(super) fn regions(&self) -> Vec<Option<Region>> {
        let fallbacker = LocaleFallbacker::new().for_config(Default::default());
        let mut parents = fallbacker.fallback_for(DataLocale::from(&self.full));
        let mut regions = Vec::new();
        while parents.get().region.is_some() {
            regions.push(parents.get().region);
            parents.step();
        }
        regions.dedup();
        regions.push(None);
        regions
    }

    /// Returns how far `offer` is from what a reader of this language wants, as a value to sort by.
    /// Smaller is nearer, and `None` is for another language or script.
    pub fn distance(&self, offer: &Self) -> Option<impl Ord + use<>> {
        if !self.is_same_language_and_script(offer) {
            return None;
        }
        let (ours, theirs) = (self.regions(), offer.regions());
        let shared = ours.iter().position(|region| theirs.contains(region));
        let mut likely = LanguageIdentifier::from((offer.full.language, offer.full.script, None));
        LocaleExpander::new_extended().maximize(&mut likely);
        let is_nynorsk = |id: &Self| id.full.language.as_str() == "nn";
        // From the weightiest difference to the lightest: not the same id; another `-x-` part; the
        // other written Norwegian; steps up to a shared region; another variant; tied to a region;
        // not the language's main region; more levels of region.
        Some((
            self != offer,
            self.locale.extensions.private != offer.locale.extensions.private,
            is_nynorsk(self) != is_nynorsk(offer),
            shared,
            self.locale.id.variants != offer.locale.id.variants,
            !offer.is_general(),
            likely.region != offer.full.region,
            theirs.len(),
        ))
    }
}

impl FromStr for LanguageId {
    type Err = String;

    /// Reads BCP 47 (`sr-Latn`) and POSIX (`sr_RS.UTF-8@latin`) alike.
    fn from_str(written: &str) -> Result<Self, String> {
        let written = written.trim();
        let (name, modifier) = written.split_once('@').unwrap_or((written, ""));
        let tag = name.split('.').next().unwrap_or(name).replace('_', "-");
        let parsed = Locale::try_from_str(&tag)
            .ok()
            .filter(|l| !l.id.language.is_unknown());
        let mut locale = parsed.ok_or_else(|| format!("`{written}` is not a language id"))?;
        let script = match modifier.to_ascii_lowercase().as_str() {
            "latin" | "iqtelif" => "Latn",
            "cyrillic" => "Cyrl",
            "devanagari" => "Deva",
            _ => "",
        };
        locale.id.script = script.parse().ok().or(locale.id.script);
        Ok(Self::from_locale(written, locale))
    }
}

impl PartialEq for LanguageId {
    fn eq(&self, other: &Self) -> bool {
        self.locale == other.locale
    }
}

impl Eq for LanguageId {}

impl fmt::Display for LanguageId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.written)
    }
}
