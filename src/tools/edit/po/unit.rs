//! Writes the entries and the header of a PO file, whether that is an export or the file that a
//! language is stored in.

use std::fmt::Write;

use crate::locale::po::syntax::PoMessage;
use crate::locale::po::{
    DRAFT, LINE_ID, SPEAKER_GENDER, draft_digest, message_context, with_break_guards,
};
use crate::locale::{EngineText, Entry, LanguageId, LineKey, Translation};
use crate::project::places;
use crate::tools::edit::revision_hash;

/// The label of the `#.` comment that names who says a line.
pub const SPEAKER: &str = "speaker: ";
/// The label of the `#.` comment that holds an export's [stamp](LineInfo::stamp).
pub const STAMP: &str = "stamp: ";
/// The start of the `#:` reference that holds an entry's [revision](LineInfo::revision).
pub const REVISION: &str = "rev/";

/// All that a PO entry says about its line, apart from the translation. A text that it lacks is
/// empty.
#[derive(Clone, Copy, Default)]
pub struct LineInfo<'a> {
    /// The id that stays with the line when it is reworded.
    pub line_id: &'a str,
    /// Which of the engine's own texts it is, if it is one.
    pub engine: Option<EngineText>,
    /// The text in the base language.
    pub base: &'a str,
    /// What tells it apart from other lines that have the same text.
    pub context: &'a str,
    /// The one speaker or place that the entry is for.
    pub only: &'a str,
    /// The line's `where`: the places that use it, and who says it there.
    pub places: &'a str,
    /// The line's `speaker_gender`: the genders of those who say it, if they have ever changed.
    pub genders: &'a str,
    /// The note to translators.
    pub note: &'a str,
    /// In an export, the hashes from which `import` learns what the entry was exported with.
    pub stamp: &'a str,
    /// Whether the game has stopped using the line.
    pub is_obsolete: bool,
}

impl<'a> LineInfo<'a> {
    /// Describes an entry of `locale.yaml`.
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

    /// Describes the line that a parsed PO entry is for, without its id, places and note.
    pub fn of_message(message: &'a PoMessage<'_>) -> Self {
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

    /// Writes the `#.` comments. The id comes first, so that no two entries start with the same
    /// line: git would confuse them, and could move a translator's comment to a new entry.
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

    /// Writes a `#:` comment for each place that uses the line.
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

    /// Returns the *revision*, such as `rev/3fa2c1`: a hash of the line's wording, which is the
    /// last reference of an entry whose line has changed. It stands right above `#, fuzzy`, so git
    /// does not merge in a confirmation that another branch made for the old wording.
    pub fn revision(&self) -> String {
        let engine = self.engine.map_or("", EngineText::name);
        let key = LineKey::of_entry(engine, self.base, self.context, self.only);
        format!("{REVISION}{}", revision_hash(key, self.genders))
    }

    /// Writes the `msgid`, and the `msgctxt` if there is one.
    pub fn write_identity(&self, out: &mut String) {
        let engine = self.engine.map_or("", EngineText::name);
        let context = message_context(engine, self.context, self.only);
        if !context.is_empty() {
            write_keyword(out, self.prefix(), "msgctxt", &context);
        }
        write_keyword(out, self.prefix(), "msgid", &with_break_guards(self.base));
    }

    /// Writes the comment that marks `translation` as a draft, if it is one.
    pub fn write_draft(&self, out: &mut String, translation: Translation<'_>) {
        let made_for = translation.review.unwrap_or(self.base);
        if translation.is_draft && !made_for.is_empty() {
            _ = writeln!(out, "# {DRAFT}{}", draft_digest(made_for, translation.text));
        }
    }

    /// Writes the `#| msgid` of a translation under review, if it is known which base text it was
    /// made for.
    pub fn write_previous(&self, out: &mut String, translation: Translation<'_>) {
        if let Some(was) = translation.review.filter(|was| !was.is_empty()) {
            let prefix = if self.is_obsolete { "#~| " } else { "#| " };
            write_keyword(out, prefix, "msgid", &with_break_guards(was));
        }
    }

    /// Writes `text` as the `msgstr`.
    pub fn write_text(&self, out: &mut String, text: &str) {
        write_keyword(out, self.prefix(), "msgstr", &with_break_guards(text));
    }

    /// Writes a whole entry with `translation`.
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

    /// Returns what starts each line of a keyword: `#~ ` if the entry is obsolete.
    fn prefix(&self) -> &'static str {
        if self.is_obsolete { "#~ " } else { "" }
    }
}

/// Returns whether `translation` gets the flag `fuzzy`. A draft does too, so that translators'
/// tools list it and offer a way to confirm it.
pub fn is_fuzzy(translation: Translation<'_>) -> bool {
    translation.review.is_some() || translation.is_draft
}

/// Returns the header entry of a file for `language`, or with `None` of a template. It has no date,
/// so that two branches write the same one.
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
    write_keyword(&mut out, "", "msgstr", &fields.join("\n"));
    out
}

/// Writes `keyword` and `text` as a quoted, escaped string, with `prefix` before each line. A text
/// of several lines is written a line at a time, as gettext does.
fn write_keyword(out: &mut String, prefix: &str, keyword: &str, text: &str) {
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
