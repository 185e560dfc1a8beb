//! Converts a file's bytes to text and back. A file is UTF-8 unless its byte-order mark says
//! otherwise: no encoding is guessed.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::diagnostic::{Diagnostic, Place, Result, Source};

/// Returns the text of the file `name`, without its byte-order mark.
pub fn decode(name: &str, bytes: &[u8]) -> Result<Source> {
    decode_as(name, bytes, UTF_8)
}

/// Returns the text of a file that declares its own `encoding`. A byte-order mark overrides that.
pub fn decode_as(name: &str, bytes: &[u8], encoding: &'static Encoding) -> Result<Source> {
    let (text, encoding, malformed) = encoding.decode(bytes);
    // A NUL is valid UTF-8, but at the start of a file it means UTF-16 without its mark, or no
    // text at all.
    let fault = match malformed {
        true => text.find(char::REPLACEMENT_CHARACTER),
        false => text.bytes().take(16).position(|byte| byte == 0),
    };
    if let Some(at) = fault {
        let line = Source::new(name, text).line_of(at);
        let hint = "save it again as UTF-8 (in a spreadsheet, \"CSV UTF-8\"), or convert it from \
                    the encoding that it has: iconv -f WINDOWS-1252 -t UTF-8 OLD > NEW";
        let message = format!("this line is not valid {} text", encoding.name());
        return Err(Diagnostic::error("encoding", message)
            .at(Place::line(name, line))
            .hint(hint)
            .into());
    }
    Ok(Source::new(name, text))
}

/// Returns `text` in the encoding, and with the byte-order mark, of the file that starts with the
/// bytes `old`. Three of them are enough.
pub fn encode_like<'a>(old: &[u8], text: &'a str) -> Cow<'a, [u8]> {
    let utf_16 = |to_bytes: fn(u16) -> [u8; 2]| {
        let units = "\u{feff}".encode_utf16().chain(text.encode_utf16());
        units.flat_map(to_bytes).collect()
    };
    match Encoding::for_bom(old) {
        None => text.as_bytes().into(),
        Some((encoding, _)) if encoding == UTF_16LE => utf_16(u16::to_le_bytes),
        Some((encoding, _)) if encoding == UTF_16BE => utf_16(u16::to_be_bytes),
        Some(_) => ["\u{feff}", text].concat().into_bytes().into(),
    }
}
