//! Edits to a game's text and to exports, as translators and their tools make them.

use super::{Folder, hall};

pub const SCRIPT: &str = "data/scripts/main.story";
pub const ASIDE: &str = "locale.history/aside.yaml";

/// A room `hall` in which Ada says `lines`.
pub fn saying(lines: &[&str]) -> String {
    let quoted: Vec<String> = lines.iter().map(|line| format!("\"{line}\"")).collect();
    hall(&quoted.iter().map(String::as_str).collect::<Vec<_>>())
}

impl Folder {
    /// A synced game in which Ada says `lines`, with those `locales`.
    pub fn saying(lines: &[&str], locales: &str) -> Self {
        let folder = Self::game(&saying(lines), &format!("locales: {locales}\n"));
        folder.write(
            "data/scripts/tom.story",
            "character tom \"Tom\":\n    gender male\n",
        );
        folder.ok("sync");
        folder
    }

    /// `locale.yaml` without the comments that are there for git.
    pub fn locale_without_revisions(&self) -> String {
        let text = self.locale();
        let mut parts = text.split("  # rev ");
        let first = parts.next().unwrap();
        [first]
            .into_iter()
            .chain(parts.map(|rest| &rest[6..]))
            .collect()
    }

    /// Types a translation into `locale.yaml`, over the old value and before any comment.
    #[track_caller]
    pub fn type_in(&self, base: &str, language: &str, text: &str) {
        let file = self.locale();
        let start = file.find(&format!("- en: \"{base}\"")).expect(base);
        let end = start
            + file[start..]
                .find("\n\n")
                .unwrap_or(file[start..].trim_end().len());
        let key = format!("\n    {language}: ");
        let span = match file[start..end].find(&key) {
            Some(at) => {
                let line = file[start + at + 1..].lines().next().unwrap();
                start + at..start + at + 1 + line.find("  #").unwrap_or(line.len())
            }
            None => end..end,
        };
        self.write(
            "locale.yaml",
            format!(
                "{}{key}\"{text}\"{}",
                &file[..span.start],
                &file[span.end..]
            ),
        );
    }

    /// Saves a translation in the PO file `name` as Weblate does: it ends the entry's `fuzzy`, wraps a
    /// text that has a space in it, and strips the spaces at the ends of all lines.
    #[track_caller]
    pub fn type_in_po(&self, name: &str, base: &str, text: &str) {
        let (file, id) = (self.read(name), format!("msgid \"{base}\""));
        assert!(file.lines().any(|line| line == id), "no {base} in {file}");
        let entry = |entry: &str| {
            let lines = entry.lines().map(str::trim_end);
            if !lines.clone().any(|line| line == id) {
                return lines.collect::<Vec<_>>().join("\n");
            }
            let head = lines.take_while(|line| !line.starts_with("msgstr"));
            let head: Vec<&str> = head
                .filter(|line| !line.starts_with("#,") && !line.starts_with("#|"))
                .collect();
            let wrapped = text
                .split_once(' ')
                .map(|(first, rest)| format!("\"\n\"{first} \"\n\"{rest}"));
            format!(
                "{}\nmsgstr \"{}\"",
                head.join("\n"),
                wrapped.as_deref().unwrap_or(text)
            )
        };
        self.write(
            name,
            file.split("\n\n")
                .map(entry)
                .collect::<Vec<_>>()
                .join("\n\n")
                + "\n",
        );
    }

    /// Confirms a translation in the PO file `name` as Weblate does: it leaves the text alone, ends the
    /// entry's `fuzzy`, and strips the spaces at the ends of all lines.
    pub fn confirm_in_po(&self, name: &str, base: &str) {
        let (file, id) = (self.read(name), format!("msgid \"{base}\""));
        let entry = |entry: &str| {
            let lines = entry.lines().map(str::trim_end);
            let is_it = lines.clone().any(|line| line == id);
            let is_flag = |line: &&str| is_it && (line.starts_with("#,") || line.starts_with("#|"));
            lines
                .filter(|line| !is_flag(line))
                .collect::<Vec<_>>()
                .join("\n")
        };
        let entries: Vec<String> = file.split("\n\n").map(entry).collect();
        self.write(name, entries.join("\n\n") + "\n");
    }

    /// Sets the cell of the sheet `name` that is in the row of `base` and under `heading`, and gives what it had.
    #[track_caller]
    pub fn type_in_sheet(&self, name: &str, base: &str, heading: &str, text: &str) -> String {
        let file = self.read(name);
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .from_reader(file.as_bytes());
        let rows = reader
            .into_records()
            .map(|row| row.unwrap().iter().map(str::to_owned).collect());
        let mut rows: Vec<Vec<String>> = rows.collect();
        let column = rows[0]
            .iter()
            .position(|known| known == heading)
            .expect(heading);
        let row = rows.iter_mut().find(|row| row[1] == base).expect(base);
        let old = std::mem::replace(&mut row[column], text.to_owned());
        let mut writer = csv::Writer::from_path(self.path(name)).unwrap();
        rows.iter()
            .for_each(|row| writer.write_record(row).unwrap());
        old
    }

    /// How many lines of `language` are done, drafts and under review.
    pub fn counts(&self, language: &str) -> [u64; 3] {
        let report: serde_json::Value = serde_json::from_str(&self.ok("languages --json")).unwrap();
        let mut all = report["languages"].as_array().unwrap().iter();
        let own = all.find(|one| one["id"] == language).expect(language);
        ["translated", "draft", "review"].map(|status| own[status].as_u64().unwrap())
    }

    /// All that `words` print, whatever their status.
    pub fn says(&self, words: &str) -> String {
        let output = self.run(&words.split(' ').collect::<Vec<_>>());
        output.out + &output.err
    }
}
