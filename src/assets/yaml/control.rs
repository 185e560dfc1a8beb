//! Lets a value hold control characters that were pasted in, such as a word processor's line break.
//!
//! YAML wants them escaped and the parser refuses them, but one in a translation must not keep
//! the whole file from opening. The parser is given a private-use character in place of each.

/// The start of the private-use range whose characters stand in for the refused ones.
const PLACEHOLDER_BASE: u32 = 0x10_ff00;

/// Whether YAML forbids `c` unless it is escaped.
pub(super) fn is_refused(c: char) -> bool {
    (c.is_control() && !matches!(c, '\t' | '\n' | '\r' | '\u{85}'))
        || matches!(c, '\u{fffe}' | '\u{ffff}')
}

/// Returns the placeholder for `c` if it is refused, and otherwise `c`.
pub(super) fn mask(c: char) -> char {
    char::from_u32(PLACEHOLDER_BASE | u32::from(c))
        .filter(|_| is_refused(c))
        .unwrap_or(c)
}

/// Returns the character that [`mask`] turned into `c`, or `c` if it is no placeholder.
pub(super) fn unmask(c: char) -> char {
    // A control character is the low byte of its placeholder. U+FFFE and U+FFFF are the low two.
    [0xff, 0xffff]
        .into_iter()
        .filter_map(|bits| char::from_u32(u32::from(c) & bits))
        .find(|&original| mask(original) == c)
        .unwrap_or(c)
}
