//! The comment `# rev 3fa2c1` at the end of a line of `locale.yaml`, which is there for git.
//!
//! Git merges by lines. It would join one branch's new base text with another's translation of the
//! old one, and it takes one entry's `fr: TODO` for another's. The comment is a hash of what the
//! line is a translation of, so such lines differ, git reports a conflict, and `sync` resolves it.

use crate::locale::LineKey;
use crate::tools::edit::{REVISION_DIGITS as DIGITS, revision_hash};

const LABEL: &str = "# rev ";

/// The comment for an entry with `key`, and with `genders` as its `speaker_gender`.
pub fn comment(key: LineKey, genders: &str) -> String {
    format!("{LABEL}{}", revision_hash(key, genders))
}

/// The revision comment in `trailing`, which is what follows a value on its line.
pub fn find(trailing: &str) -> Option<&str> {
    trailing.match_indices(LABEL).find_map(|(at, _)| {
        let found = trailing.get(at..at + LABEL.len() + DIGITS)?;
        let is_hash = found[LABEL.len()..]
            .bytes()
            .all(|byte| byte.is_ascii_hexdigit());
        let goes_on = trailing[at + found.len()..].starts_with(char::is_alphanumeric);
        (is_hash && !goes_on).then_some(found)
    })
}

/// `trailing` with `new` in place of any revision comment. A person's own comment stays.
pub fn replace(trailing: &str, new: Option<&str>) -> String {
    let own = match find(trailing).and_then(|old| trailing.split_once(old)) {
        Some((before, after)) if after.trim().is_empty() => before.trim_end().to_owned(),
        Some((before, after)) if after.trim_start().starts_with('#') => {
            before.to_owned() + after.trim_start()
        }
        Some((before, after)) => format!("{before}#{after}"),
        None => trailing.to_owned(),
    };
    match new {
        Some(new) => format!("{}  {new}", own.trim_end()),
        None => own,
    }
}
