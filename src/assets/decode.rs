//! Bytes to text: UTF-8, or what a byte-order mark says. Nothing is guessed.

use encoding_rs::{Encoding, UTF_8};

use crate::diagnostic::{Diagnostic, Place, Result, Source};

pub fn decode(name: &str, bytes: &[u8]) -> Result<Source> {
    decode_as(name, bytes, UTF_8)
}

/// Decodes a file that declares its own `encoding`.
pub fn decode_as(name: &str, bytes: &[u8], encoding: &'static Encoding) -> Result<Source> {
    let (text, encoding, malformed) = encoding.decode(bytes);
    // A NUL is valid UTF-8, but at the start of a file it means UTF-16 without its mark, or no text at all.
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
