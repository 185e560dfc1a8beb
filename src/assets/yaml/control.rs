//! Control characters that were pasted into a value, such as a word processor's line break.
//!
//! YAML wants them escaped and the parser refuses them, but one in a translation must not keep
//! the whole file from opening. The parser is given a private-use character in place of each.

const PLACEHOLDERS: u32 = 0x10_ff00;

pub(super) fn is_refused(c: char) -> bool {
    (c.is_control() && !matches!(c, '\t' | '\n' | '\r' | '\u{85}'))
        || matches!(c, '\u{fffe}' | '\u{ffff}')
}

/// What the parser is given for `c`.
pub(super) fn mask(c: char) -> char {
    char::from_u32(PLACEHOLDERS | u32::from(c))
        .filter(|_| is_refused(c))
        .unwrap_or(c)
}

/// The character that [`mask`] was given.
pub(super) fn unmask(c: char) -> char {
    [0xff, 0xffff]
        .into_iter()
        .filter_map(|bits| char::from_u32(u32::from(c) & bits))
        .find(|&original| mask(original) == c)
        .unwrap_or(c)
}
