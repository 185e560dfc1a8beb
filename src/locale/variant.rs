//! Language *variants* of images and sounds: files that replace an original for the players of one
//! language, as `sign.fr.png` does `sign.png`.

use foldhash::HashMap;

use super::{LanguageId, LanguageIndex, Languages};

/// Splits the file name of a variant into its original's name and its language: `sign.png` and `fr`
/// for `sign.fr.png`. Returns `None` for a name of another form.
pub fn split_variant(name: &str) -> Option<(String, LanguageId)> {
    let (rest, extension) = name.rsplit_once('.')?;
    let (stem, tag) = rest.rsplit_once('.')?;
    Some((format!("{stem}.{extension}"), tag.parse().ok()?))
}

/// The language and file name of each variant among a game's files, by its original's name.
#[derive(Debug, Default)]
pub struct Variants(HashMap<String, Vec<(LanguageId, String)>>);

impl Variants {
    /// Finds the variants among the names of a game's `files`.
    pub fn new(files: &[String]) -> Self {
        let mut variants = Self::default();
        for name in files {
            if let Some((original, language)) = split_variant(name) {
                variants
                    .0
                    .entry(original)
                    .or_default()
                    .push((language, name.clone()));
            }
        }
        variants
    }

    /// Whether the file `name` has a variant in any language.
    pub fn exist_for(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Returns the variant of `name` that was made for `language`, with no fallback. One with its
    /// exact id wins over one with no region.
    pub fn made_for(&self, name: &str, language: &LanguageId) -> Option<&str> {
        let variants = self.0.get(name)?;
        let exact = variants.iter().find(|(id, _)| id == language);
        let general = || {
            variants
                .iter()
                .find(|(id, _)| id.is_general() && id.is_same_language_and_script(language))
        };
        exact.or_else(general).map(|(_, file)| file.as_str())
    }

    /// Returns the file that a player of `language` gets for `name`: the first variant along the
    /// fallback chain, or else `name` itself.
    pub fn choose<'a>(
        &'a self,
        name: &'a str,
        languages: &Languages,
        language: LanguageIndex,
    ) -> &'a str {
        let mut chain = languages.chain(language).iter();
        chain
            .find_map(|&next| self.made_for(name, &languages[next].id))
            .unwrap_or(name)
    }
}
