//! Writes the parts of a PO file, for an export and for a language's own file alike.

use std::fmt::Write;

use crate::locale::po::syntax::Message;
use crate::locale::po::{DRAFT, LINE_ID, SPEAKER_GENDER, draft_digest, message_context, shielded};
use crate::locale::{EngineText, Entry, LanguageId, LineKey, Translation};
use crate::project::places;
use crate::tools::edit::revision_hash;

pub const SPEAKER: &str = "speaker: ";
pub const STAMP: &str = "stamp: ";
/// Starts the reference that holds an entry's [revision](Unit::revision).
pub const REVISION: &str = "rev/";

/// What a PO entry says about its line.
#[derive(Clone, Copy, Default)]
pub struct Unit<'a> {
    pub line_id: &'a str,
    pub engine: Option<EngineText>,
    pub base: &'a str,
    pub context: &'a str,
    pub only: &'a str,
    pub places: &'a str,
    pub genders: &'a str,
    pub note: &'a str,
    pub stamp: &'a str,
    pub is_obsolete: bool,
}

impl<'a> Unit<'a> {
    pub fn of(entry: &Entry<'a>) -> Self {
        Self {
            line_id: entry.line_id(),
            engine: entry.engine(),
            base: entry.base(),
            context: entry.context(),
            only: entry.only(),
            places: entry.places(),
            genders: entry.wording().genders,
            note: entry.engine().map_or(entry.note(), |text| text.note()),
            stamp: "",
            is_obsolete: entry.is_obsolete(),
        }
    }

    /// The line that `message` is for, without its id, places and note.
    pub fn of_message(message: &'a Message<'_>) -> Self {
        let (context, only) = message.context_and_only();
        Self {
            engine: message.engine(),
            base: message.base(),
            context,
            only,
            genders: message.speaker_gender,
            is_obsolete: message.is_obsolete,
            ..Self::default()
        }
    }

    /// The `#.` comments. The id is first: git takes a first line that two entries share for either's,
    /// and would move a translator's comment to a new entry.
    pub fn write_extracted(&self, out: &mut String) {
        let comments = [
            (LINE_ID, self.line_id),
            ("", self.note),
            (SPEAKER, &places::speakers(self.places)),
            (SPEAKER_GENDER, self.genders),
            (STAMP, self.stamp),
        ];
        for (label, text) in comments {
            for line in text
                .split(['\n', '\r'])
                .map(str::trim)
                .filter(|line| !line.is_empty())
            {
                out.extend(["#. ", label, line, "\n"]);
            }
        }
    }

    /// The `#:` comments.
    pub fn write_references(&self, out: &mut String) {
        let mut written = Vec::new();
        for (place, _) in places::split(self.places) {
            // gettext's tools would drop the repeat.
            if !written.contains(&place) {
                out.extend(["#: ", &place.replace(char::is_whitespace, "_"), "\n"]);
                written.push(place);
            }
        }
    }

    /// The last reference of an entry whose line has changed. It is right above `#, fuzzy`, so git
    /// does not merge in a confirmation that another branch has made for the line as it was.
    pub fn revision(&self) -> String {
        let engine = self.engine.map_or("", EngineText::name);
        let key = LineKey::of_entry(engine, self.base, self.context, self.only);
        format!("{REVISION}{}", revision_hash(key, self.genders))
    }

    /// `msgctxt` and `msgid`.
    pub fn write_identity(&self, out: &mut String) {
        let engine = self.engine.map_or("", EngineText::name);
        let context = message_context(engine, self.context, self.only);
        if !context.is_empty() {
            keyword(out, self.prefix(), "msgctxt", &context);
        }
        keyword(out, self.prefix(), "msgid", &shielded(self.base));
    }

    /// The comment that makes `translation` a draft, if it is one.
    pub fn write_draft(&self, out: &mut String, translation: Translation<'_>) {
        let made_for = translation.review.unwrap_or(self.base);
        if translation.is_draft && !made_for.is_empty() {
            _ = writeln!(out, "# {DRAFT}{}", draft_digest(made_for, translation.text));
        }
    }

    pub fn write_previous(&self, out: &mut String, translation: Translation<'_>) {
        if let Some(was) = translation.review.filter(|was| !was.is_empty()) {
            let prefix = if self.is_obsolete { "#~| " } else { "#| " };
            keyword(out, prefix, "msgid", &shielded(was));
        }
    }

    pub fn write_text(&self, out: &mut String, text: &str) {
        keyword(out, self.prefix(), "msgstr", &shielded(text));
    }

    /// A whole entry.
    pub fn write(&self, out: &mut String, translation: Translation<'_>) {
        self.write_draft(out, translation);
        self.write_extracted(out);
        self.write_references(out);
        if is_fuzzy(translation) {
            *out += "#, fuzzy\n";
        }
        self.write_previous(out, translation);
        self.write_identity(out);
        self.write_text(out, translation.text);
    }

    fn prefix(&self) -> &'static str {
        if self.is_obsolete { "#~ " } else { "" }
    }
}

/// A draft is fuzzy too, so that translators' tools list it and have a way to confirm it.
pub fn is_fuzzy(translation: Translation<'_>) -> bool {
    translation.review.is_some() || translation.is_draft
}

/// The first entry of a file. It has no date, so that two branches write the same one.
pub fn header(title: &str, base: &LanguageId, language: Option<&LanguageId>) -> String {
    let code = |id: &LanguageId| id.tag().replace('-', "_");
    let fields = [
        format!("Project-Id-Version: {}", title.replace(char::is_control, " ")),
        "PO-Revision-Date: YEAR-MO-DA HO:MI+ZONE\nLast-Translator: \nLanguage-Team: ".to_owned(),
        format!("Language: {}", language.map(code).unwrap_or_default()),
        "MIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\nContent-Transfer-Encoding: 8bit".to_owned(),
        format!("X-Source-Language: {}\nX-Generator: Dragoman\n", code(base)),
    ];
    let mut out = String::from("msgid \"\"\n");
    keyword(&mut out, "", "msgstr", &fields.join("\n"));
    out
}

/// A text of several lines is written a line at a time, as gettext does.
fn keyword(out: &mut String, prefix: &str, keyword: &str, text: &str) {
    out.extend([prefix, keyword, " \""]);
    if text.contains('\n') {
        _ = write!(out, "\"\n{prefix}\"");
    }
    let mut rest = text;
    while let Some(at) = rest
        .bytes()
        .position(|byte| byte < b' ' || matches!(byte, b'"' | b'\\'))
    {
        *out += &rest[..at];
        let special = char::from(rest.as_bytes()[at]);
        rest = &rest[at + 1..];
        match special {
            '"' | '\\' => out.extend(['\\', special]),
            '\n' if !rest.is_empty() => _ = write!(out, "\\n\"\n{prefix}\""),
            '\n' => *out += "\\n",
            '\t' => *out += "\\t",
            '\r' => *out += "\\r",
            _ => _ = write!(out, "\\{:03o}", u32::from(special)),
        }
    }
    out.extend([rest, "\"\n"]);
}
