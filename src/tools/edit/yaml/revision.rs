//! The *revision comment*, such as `# rev 3fa2c1`, at the end of a line of `locale.yaml`, which is
//! there for git.
//!
//! Git merges by lines. It would join one branch's rewording of a text with another's translation
//! of the old wording, and it takes one entry's `fr: TODO` for another's. The comment is a hash of
//! what the line is a translation of, so such lines differ, git reports a conflict, and `sync`
//! resolves it.

use crate::locale::LineKey;
use crate::tools::edit::{REVISION_DIGITS as DIGITS, revision_hash};

/// What a revision comment starts with, before its hash.
const LABEL: &str = "# rev ";

/// Returns the revision comment for an entry. `key` is the hash of its original text and context,
/// and `genders` is its `speaker_gender`: the genders of those who can say it.
pub fn comment(key: LineKey, genders: &str) -> String {
    format!("{LABEL}{}", revision_hash(key, genders))
}

/// Returns the revision comment in `tail`, which is what follows a value on its line.
pub fn find(tail: &str) -> Option<&str> {
    tail.match_indices(LABEL).find_map(|(at, _)| {
        let found = tail.get(at..at + LABEL.len() + DIGITS)?;
        let is_hash = found[LABEL.len()..]
            .bytes()
            .all(|byte| byte.is_ascii_hexdigit());
        let goes_on = tail[at + found.len()..].starts_with(char::is_alphanumeric);
        (is_hash && !goes_on).then_some(found)
    })
}

/// Returns `tail` with `new` in place of any revision comment. A person's own comment stays.
pub fn replace(tail: &str, new: Option<&str>) -> String {
    let own = match find(tail).and_then(|old| tail.split_once(old)) {
        Some((before, after)) if after.trim().is_empty() => before.trim_end().to_owned(),
        Some((before, after)) if after.trim_start().starts_with('#') => {
            before.to_owned() + after.trim_start()
        }
        Some((before, after)) => format!("{before}#{after}"),
        None => tail.to_owned(),
    };
    match new {
        Some(new) => format!("{}  {new}", own.trim_end()),
        None => own,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_persons_comment_outlives_the_revision_comment_beside_it() {
        let new = Some("# rev 000000");
        assert_eq!(replace("  # rev 3fa2c1", new), "  # rev 000000");
        assert_eq!(replace(" # Why.  # rev 3fa2c1", None), " # Why.");
        assert_eq!(replace("  # rev 3fa2c1 # Why.", None), "  # Why.");
        assert_eq!(replace("  # rev 3fa2c1 ask Marie", None), "  # ask Marie");
        assert_eq!(replace(" # rev 3fa2c1b", None), " # rev 3fa2c1b");
    }
}
