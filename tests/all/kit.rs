//! The browser kit never drops what a volunteer typed.

use serde_json::{Value, json};

use crate::support::browser::Browser;
use crate::support::{Folder, assert_has, hall};

const DOWNLOAD: &str = "test.de.json";

/// A volunteer with the German kit of a game that says "Line 0", "Line 1" and so on.
struct Volunteer {
    browser: Browser,
    folder: Folder,
    /// The id of each of those lines.
    ids: Vec<String>,
}

/// The kit's page, as the text before its data, the data, and the text after.
fn split_page(page: &str) -> (&str, Value, &str) {
    let start = page.find("id=\"data\">").unwrap() + "id=\"data\">".len();
    let end = start + page[start..].find("</script>").unwrap();
    let data = serde_json::from_str(&page[start..end]).unwrap();
    (&page[..start], data, &page[end..])
}

impl Volunteer {
    fn new(count: usize) -> Self {
        let lines: Vec<String> = (0..count).map(|n| format!("\"Line {n}\"")).collect();
        let script = hall(&lines.iter().map(String::as_str).collect::<Vec<_>>());
        let folder = Folder::game(&script, "locales: [en, de]\nlines:\n");
        folder.ok("sync");
        let mut volunteer = Self {
            browser: Browser::new(&folder),
            folder,
            ids: Vec::new(),
        };
        volunteer.export();
        volunteer
    }

    /// Opens a new kit of the game, cut down to the numbered lines.
    fn export(&mut self) {
        self.folder.ok("export . kit.html --lang de");
        self.patch(|lines| {
            lines.retain(|line| line["base"].as_str().unwrap().starts_with("Line "))
        });
    }

    /// Opens a new kit, whose lines are the last one's after `change`.
    fn patch(&mut self, change: impl FnOnce(&mut Vec<Value>)) {
        let page = self.folder.read("kit.html");
        let (before, mut data, after) = split_page(&page);
        let lines = data["lines"].as_array_mut().unwrap();
        change(lines);
        self.ids = lines
            .iter()
            .map(|line| line["id"].as_str().unwrap().to_owned())
            .collect();
        self.folder
            .write("kit.html", format!("{before}{data}{after}"));
        self.reload();
    }

    /// Opens a new kit in which the first line has these fields.
    fn patch_first(&mut self, fields: Value) {
        self.patch(|lines| {
            for (name, value) in fields.as_object().unwrap() {
                lines[0][name] = value.clone();
            }
        });
    }

    /// Opens a new kit in which the game has this for the first line.
    fn game_has(&mut self, text: &str, status: &str, stamp: &str) {
        self.patch_first(json!({ "text": text, "status": status, "stamp": stamp }));
    }

    fn reload(&mut self) {
        self.browser.open(
            &self.folder.path("kit.html"),
            "document.querySelector('.line')",
        );
    }

    /// The selector of a part of a line's row.
    fn part(&self, line: usize, part: &str) -> String {
        format!(".line[data-id='{}'] {part}", self.ids[line])
    }

    fn type_in(&mut self, line: usize, text: &str) {
        self.browser.type_in(&self.part(line, "textarea"), text);
    }

    #[track_caller]
    fn click(&mut self, line: usize, part: &str) {
        self.browser.click(&self.part(line, part));
    }

    fn field(&mut self, line: usize) -> Value {
        let selector = self.part(line, "textarea");
        self.browser
            .eval(&format!("document.querySelector({selector:?}).value"))
    }

    /// The text of each element that matches and is on show.
    fn shown(&mut self, selector: &str) -> Vec<String> {
        let script = format!(
            "[...document.querySelectorAll({selector:?})].filter(one => one.checkVisibility()).map(one => one.textContent)"
        );
        serde_json::from_value(self.browser.eval(&script)).unwrap()
    }

    fn shown_in(&mut self, line: usize, part: &str) -> Vec<String> {
        self.shown(&self.part(line, part))
    }

    fn state(&mut self, line: usize) -> String {
        self.shown_in(line, ".state").concat()
    }

    /// The lines of the file that `start` makes the page download.
    fn download_by(&mut self, start: impl FnOnce(&mut Browser)) -> Vec<Value> {
        _ = std::fs::remove_file(self.folder.path(DOWNLOAD));
        start(&mut self.browser);
        let file = (0..1500).find_map(|_| {
            std::thread::sleep(std::time::Duration::from_millis(20));
            serde_json::from_slice::<Value>(&std::fs::read(self.folder.path(DOWNLOAD)).ok()?).ok()
        });
        file.expect("no download")["lines"]
            .as_array()
            .unwrap()
            .clone()
    }

    fn download(&mut self) -> Vec<Value> {
        self.download_by(|browser| browser.click("#download"))
    }

    /// These fields of each line of a download.
    fn sent(&mut self, fields: &[&str]) -> Value {
        let pick = |line: &Value| {
            fields
                .iter()
                .map(|&name| line[name].clone())
                .collect::<Value>()
        };
        self.download().iter().map(pick).collect()
    }

    /// Opens saved work, up to the comparison or the notice that ends it.
    fn open_saved(&mut self, lines: &[Value]) {
        let file = json!({ "dragoman_kit": 1, "language": "de", "lines": lines });
        self.folder.write("saved.json", file.to_string());
        self.browser
            .eval("document.querySelector('#notice').textContent = ''");
        self.browser
            .choose_file("#file", &self.folder.path("saved.json"));
        self.browser
            .until("document.querySelector('dialog[open], #notice:not(:empty)')");
    }

    fn until_notice(&mut self, start: &str) {
        self.browser.until(&format!(
            "document.querySelector('#notice').textContent.startsWith({start:?})"
        ));
    }

    fn until_field(&mut self, line: usize, text: &str) {
        let selector = self.part(line, "textarea");
        self.browser.until(&format!(
            "document.querySelector({selector:?}).value == {text:?}"
        ));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn work_that_the_game_has_taken_stays_in_every_download() {
    let mut kit = Volunteer::new(3);
    kit.type_in(0, "Null");
    kit.type_in(1, "Eins");
    let first = kit.download();
    kit.folder.ok("import . test.de.json");
    kit.export();
    assert_eq!(kit.download(), first);

    // Neither a keystroke that is taken back nor an emptied field withdraws it.
    kit.click(0, "textarea");
    kit.browser.type_keys("x");
    kit.browser.press("Backspace");
    kit.type_in(1, "Uno");
    kit.type_in(1, " ");
    kit.reload();
    assert_eq!(kit.download(), first);

    kit.type_in(1, "Eins!");
    kit.type_in(2, "Zwei");
    let second = kit.download();
    let (_, data, _) = split_page(&kit.folder.read("kit.html"));
    assert_eq!(second[0], first[0]);
    assert_eq!(second[1]["stamp"], data["lines"][1]["stamp"]);
    assert_ne!(second[1]["stamp"], first[1]["stamp"]);
    kit.folder.ok("import . test.de.json");
    let texts = [0, 1, 2].map(|n| kit.folder.text("de", &format!("Line {n}"), &[]));
    assert_eq!(texts, ["Null", "Eins!", "Zwei"]);
}

#[test]
#[ignore = "needs Chromium"]
fn an_old_edit_neither_masks_a_later_correction_nor_is_lost() {
    let mut kit = Volunteer::new(1);
    kit.game_has("", "untranslated", "a de:0");
    kit.type_in(0, "Meins");
    kit.download();
    kit.game_has("Besser", "translated", "a de:2");
    assert_eq!(kit.field(0), "Besser");
    assert_eq!(kit.shown_in(0, ".yours p"), ["Meins"]);
    assert_eq!(kit.shown("#overtaken span"), ["1 line"]);
    assert_eq!(kit.sent(&["text", "stamp"]), json!([["Meins", "a de:0"]]));

    kit.click(0, ".use-mine");
    assert_eq!(kit.sent(&["text", "stamp"]), json!([["Meins", "a de:2"]]));
    kit.click(0, ".revert");
    assert_eq!(kit.field(0), "Besser");
    assert_eq!(kit.sent(&["text", "stamp"]), json!([["Meins", "a de:0"]]));
    kit.click(0, ".use-theirs");
    assert_eq!(kit.sent(&["text"]), json!([]));
    assert_eq!(kit.shown_in(0, ".earlier p"), ["Meins"]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_correction_made_after_a_download_wins_over_the_text_that_was_sent() {
    let mut kit = Volunteer::new(1);
    kit.game_has("", "untranslated", "a de:0");
    kit.type_in(0, "Erst");
    kit.download();
    kit.type_in(0, " ");
    kit.type_in(0, "Dann");
    kit.game_has("Erst", "translated", "a de:1");
    assert_eq!(kit.field(0), "Dann");
    assert_eq!(kit.sent(&["text", "stamp"]), json!([["Dann", "a de:0"]]));
}

#[test]
#[ignore = "needs Chromium"]
fn an_old_edit_does_not_confirm_a_later_review() {
    let mut kit = Volunteer::new(1);
    kit.game_has("Alt", "review", "a de:1?");
    kit.click(0, ".confirm");
    kit.reload();
    assert_eq!(kit.sent(&["text", "accepted"]), json!([["Alt", true]]));
    kit.game_has("Alt", "translated", "a de:1");
    assert_eq!(kit.sent(&["text", "accepted"]), json!([["Alt", true]]));
    for (status, label) in [("review", "Under review"), ("draft", "Draft")] {
        kit.game_has("Alt", status, "a de:1?");
        assert_eq!(kit.state(0), label);
        assert_eq!(kit.sent(&["text", "accepted"]), json!([["Alt", false]]));
    }

    // Nor does an edit that the game has yet to take.
    kit.game_has("Alt", "translated", "a de:1");
    kit.type_in(0, "Neu");
    kit.game_has("Alt", "review", "a de:1?");
    assert_eq!(kit.state(0), "Under review");
    assert_eq!(kit.sent(&["text", "accepted"]), json!([["Neu", false]]));
}

#[test]
#[ignore = "needs Chromium"]
fn an_edit_made_for_another_wording_context_or_variant_is_under_review() {
    let mut kit = Volunteer::new(1);
    kit.game_has("", "untranslated", "a @male de:0");
    kit.type_in(0, "Müde");
    for (change, reason) in [
        (json!({ "stamp": "a @female de:0" }), ".new-context"),
        (json!({ "stamp": "a de:0" }), ".new-context"),
        (json!({ "context": "verb" }), ".new-context"),
        (json!({ "base": "Reworded", "stamp": "b de:0" }), ".was"),
    ] {
        let before = kit.sent(&["text", "base", "context", "stamp"]);
        kit.patch_first(change);
        assert_eq!(kit.state(0), "Under review");
        assert_eq!(kit.shown_in(0, reason).len(), 1);
        assert_eq!(kit.sent(&["text", "base", "context", "stamp"]), before);
        assert_eq!(kit.sent(&["accepted"]), json!([[false]]));
        kit.click(0, ".confirm");
        assert_eq!(kit.sent(&["text", "accepted"]), json!([["Müde", true]]));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn tab_goes_from_field_to_field_across_pages() {
    let mut kit = Volunteer::new(51);
    kit.click(48, "textarea");
    for text in ["a b", "c d", "e f", " g"] {
        kit.browser.type_keys(text);
        kit.browser.press("Tab");
    }
    kit.browser.press("Shift+Tab");
    kit.browser.type_keys(" h");
    kit.browser.press("Shift+Tab");
    kit.browser.type_keys(" i");
    assert_eq!(
        kit.sent(&["text"]),
        json!([["a b i"], ["c d h"], ["e f g"]])
    );
}

#[test]
#[ignore = "needs Chromium"]
fn the_buttons_are_reached_by_keys_and_what_they_replace_can_be_brought_back() {
    let mut kit = Volunteer::new(1);
    kit.game_has("Spiel", "translated", "a de:1");
    kit.type_in(0, "Eins");
    assert_has(&kit.shown_in(0, ".keys").concat(), &["F2"]);
    for key in ["F2", " "] {
        kit.browser.press(key);
    }
    assert_eq!(kit.field(0), "Line 0");
    kit.browser.press("Ctrl+z");
    assert_eq!(kit.field(0), "Eins");
    kit.type_in(0, "Zwei");
    for key in ["F2", "Tab", "Enter"] {
        kit.browser.press(key);
    }
    assert_eq!(kit.field(0), "Spiel");

    kit.reload();
    assert_eq!(kit.shown_in(0, ".earlier p"), ["Zwei", "Eins"]);
    kit.click(0, ".earlier li:last-child button");
    kit.browser.press("Shift+F2");
    assert_eq!(kit.browser.eval("document.activeElement.id"), "search");
    assert_eq!(
        kit.download_by(|browser| browser.press("Ctrl+s"))[0]["text"],
        "Eins"
    );
}

#[test]
#[ignore = "needs Chromium"]
fn an_emptied_field_keeps_its_text_within_reach() {
    let mut kit = Volunteer::new(2);
    kit.click(0, "textarea");
    kit.browser.type_keys("abc");
    for key in ["Backspace", "Backspace", "Backspace", "Tab"] {
        kit.browser.press(key);
    }
    kit.browser.type_keys("def");
    for key in ["Ctrl+a", "Backspace"] {
        kit.browser.press(key);
    }
    kit.reload();
    assert_eq!(kit.shown(".earlier p"), ["abc", "def"]);
    kit.click(1, ".earlier button");
    assert_eq!(kit.sent(&["text"]), json!([["def"]]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_saved_file_changes_nothing_until_its_differences_are_settled() {
    let mut kit = Volunteer::new(4);
    for line in 0..4 {
        kit.type_in(line, &format!("<b>Alt {line}"));
    }
    let older = kit.download();
    kit.browser.eval("localStorage.clear()");
    kit.reload();
    for line in 0..3 {
        kit.type_in(line, &format!("Neu {line}"));
    }
    kit.type_in(2, " ");
    let stored = "JSON.stringify(Object.entries(localStorage).sort())";
    let before = kit.browser.eval(stored);

    kit.open_saved(&older);
    assert_eq!(
        kit.shown("#compare .original"),
        ["Line 0", "Line 1", "Line 2"]
    );
    assert_eq!(
        kit.shown("#compare .here .text"),
        ["Neu 0", "Neu 1", "No translation"]
    );
    assert_eq!(
        kit.shown("#compare .saved .text"),
        ["<b>Alt 0", "<b>Alt 1", "<b>Alt 2"]
    );
    kit.browser.click("#take-all");
    kit.browser.press("Escape");
    kit.until_notice("Not opened");
    assert_eq!(kit.browser.eval(stored), before);

    kit.open_saved(&older);
    kit.browser.click("#apply");
    kit.until_notice("Loaded 1 line");
    assert_eq!(
        kit.sent(&["text"]),
        json!([["Neu 0"], ["Neu 1"], ["<b>Alt 3"]])
    );

    kit.open_saved(&older);
    kit.browser.click(".difference:nth-child(2) .saved");
    kit.browser.click("#apply");
    kit.until_notice("Loaded 1 line");
    assert_eq!([kit.field(0), kit.field(1)], ["Neu 0", "<b>Alt 1"]);
    assert_eq!(kit.shown_in(1, ".earlier p"), ["Neu 1"]);

    kit.open_saved(&older);
    kit.browser.click("#take-all");
    kit.browser.click("#apply");
    kit.until_notice("Loaded 2 lines");
    assert_eq!(kit.download(), older);
}

#[test]
#[ignore = "needs Chromium"]
fn a_text_chosen_from_a_file_is_shown_even_if_the_game_has_a_newer_one() {
    let mut kit = Volunteer::new(1);
    kit.game_has("", "untranslated", "a de:0");
    kit.type_in(0, "Erst");
    let older = kit.download();
    kit.type_in(0, "Dann");
    kit.game_has("Dann", "translated", "a de:2");
    kit.open_saved(&older);
    kit.browser.click("#take-all");
    kit.browser.click("#apply");
    kit.until_field(0, "Erst");
    assert_eq!(kit.sent(&["text", "stamp"]), json!([["Erst", "a de:2"]]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_draft_is_not_done_until_it_is_edited_or_confirmed() {
    let mut kit = Volunteer::new(4);
    kit.patch(|lines| {
        for (line, status) in lines
            .iter_mut()
            .zip(["translated", "draft", "draft", "draft"])
        {
            (line["text"], line["status"]) = (json!("Maschine"), json!(status));
        }
    });
    assert_eq!(kit.shown(".state"), ["Done", "Draft", "Draft", "Draft"]);
    assert_eq!(kit.shown("#progress"), ["1 of 4 done, 3 in draft"]);
    kit.browser.click("#next");
    kit.browser.type_keys("n");
    kit.click(2, ".confirm");
    assert_eq!(kit.shown(".state"), ["Done", "Done", "Done", "Draft"]);
    kit.reload();
    assert_eq!(
        kit.sent(&["text", "accepted"]),
        json!([["Maschinen", true], ["Maschine", true]])
    );
    let label = kit.browser.eval("{ const list = document.querySelector('#filter'); list.value = 'draft'; list.dispatchEvent(new Event('change')); list.selectedOptions[0].text }");
    assert_eq!(label, "Draft (1)");
    assert_eq!(kit.shown(".line .base"), ["Line 3"]);
}

#[test]
#[ignore = "needs Chromium"]
fn storage_and_files_without_tokens_open_whole_and_each_edit_keeps_its_token() {
    let mut kit = Volunteer::new(4);
    kit.patch(|lines| {
        lines
            .iter_mut()
            .for_each(|line| line["stamp"] = json!("a de:0"))
    });
    let edit = |line: usize, text: &str| json!({ "base": format!("Line {line}"), "context": "", "only": "", "stamp": "a de:0", "text": text });
    kit.browser.eval("localStorage.clear()");
    for (id, edit) in [
        (kit.ids[0].as_str(), edit(0, "Null")),
        ("gone", edit(9, "Fort")),
    ] {
        kit.browser.eval(&format!(
            "localStorage.setItem('dragoman/test/de/{id}', JSON.stringify({edit}))"
        ));
    }
    kit.reload();
    let saved = [1, 2].map(|line| {
        let mut saved = edit(line, "Datei");
        (saved["id"], saved["accepted"]) = (json!(kit.ids[line]), json!(true));
        if line == 2 {
            saved["by"] = json!("friend");
        }
        saved
    });
    kit.open_saved(&saved);
    let mine = kit.download()[0]["by"].clone();
    assert!(mine.as_str().unwrap().len() >= 16);
    kit.reload();
    kit.type_in(2, " ");
    kit.type_in(2, "Zwei");
    kit.type_in(3, "Drei");
    assert_eq!(
        kit.sent(&["text", "by"]),
        json!([
            ["Null", mine],
            ["Datei", mine],
            ["Zwei", "friend"],
            ["Drei", mine],
            ["Fort", mine]
        ])
    );

    let mut other = Volunteer::new(1);
    other.type_in(0, "Null");
    assert_ne!(other.download()[0]["by"], mine);
}

#[test]
#[ignore = "needs Chromium"]
fn two_tabs_share_their_work_and_outlive_cleared_storage() {
    let mut kit = Volunteer::new(2);
    kit.type_in(0, "Null");
    let first = kit.browser.new_tab();
    kit.reload();
    kit.type_in(1, "Eins");
    let second = kit.browser.turn_to(first);
    kit.until_field(1, "Eins");
    let both = kit.download();
    assert_eq!(both.len(), 2);

    kit.browser.turn_to(second);
    kit.browser.eval("localStorage.clear()");
    kit.browser.until("localStorage.length == 3");
    kit.reload();
    assert_eq!(kit.download(), both);
}

#[test]
#[ignore = "needs Chromium"]
fn a_tab_that_missed_a_change_does_not_overwrite_it() {
    let mut kit = Volunteer::new(2);
    // A page hears nothing of its own writes, so these are as from a tab that it never heard.
    for (line, id) in kit.ids.iter().enumerate() {
        let edit = json!({ "base": format!("Line {line}"), "text": "Drüben" });
        kit.browser.eval(&format!(
            "localStorage.setItem('dragoman/test/de/{id}', JSON.stringify({edit}))"
        ));
    }
    kit.type_in(0, "Hier");
    assert_eq!(kit.shown_in(0, ".earlier p"), ["Drüben"]);
    assert_eq!(kit.sent(&["text"]), json!([["Hier"], ["Drüben"]]));
}

#[test]
#[ignore = "needs Chromium"]
fn an_input_method_keeps_its_keys_and_its_unfinished_word() {
    let mut kit = Volunteer::new(2);
    kit.click(0, "textarea");
    kit.browser.compose("k");
    kit.browser.compose("");
    kit.browser.compose("にほん");
    kit.browser.press("Ctrl+Enter");
    kit.browser.press("F2");
    assert_eq!(kit.shown(".earlier p"), [""; 0]);
    kit.browser.eval(&format!(
        "{{ const key = 'dragoman/test/de/{}'; localStorage.setItem(key, JSON.stringify({{ base: 'Line 0', text: 'Drüben' }})); dispatchEvent(new StorageEvent('storage', {{ key }})) }}",
        kit.ids[0]
    ));
    kit.browser.commit("日本");
    kit.browser.compose("ご");
    kit.reload();
    assert_eq!([kit.field(0), kit.field(1)], ["日本ご", ""]);
    assert_eq!(kit.shown(".earlier p"), ["Drüben"]);
}

#[test]
#[ignore = "needs Chromium"]
fn work_that_does_not_fit_in_storage_is_downloaded_and_is_stored_once_there_is_room() {
    let mut kit = Volunteer::new(2);
    kit.browser.eval("for (let size = 1 << 23, n = 0; size; ) try { localStorage.setItem('filler' + n++, 'x'.repeat(size)) } catch { size >>= 1 }");
    kit.type_in(0, "Null");
    assert_eq!(kit.shown("#unsaved").len(), 1);
    let may_close = "dispatchEvent(new Event('beforeunload', { cancelable: true }))";
    assert_eq!(kit.browser.eval(may_close), false);
    assert_eq!(kit.sent(&["text"]), json!([["Null"]]));

    kit.browser.eval("for (const key of Object.keys(localStorage)) if (key.startsWith('filler')) localStorage.removeItem(key)");
    kit.type_in(1, "Eins");
    assert_eq!(kit.shown("#unsaved").len(), 0);
    kit.reload();
    assert_eq!([kit.field(0), kit.field(1)], ["Null", "Eins"]);
}

#[test]
#[ignore = "needs Chromium"]
fn with_storage_switched_off_the_page_warns_and_still_downloads() {
    let mut kit = Volunteer::new(1);
    let block = "<script>Object.defineProperty(window, 'localStorage', { get() { throw new Error() } })</script>";
    kit.folder
        .replace("kit.html", "<body>", &format!("<body>{block}"));
    kit.reload();
    assert_eq!(kit.shown("#unsaved").len(), 1);
    kit.type_in(0, "Null");
    assert_eq!(kit.sent(&["text"]), json!([["Null"]]));
}

#[test]
#[ignore = "needs Chromium"]
fn half_a_character_does_not_spoil_the_download() {
    let mut kit = Volunteer::new(1);
    kit.type_in(0, "😀");
    kit.browser.eval("{ const field = document.activeElement; field.value += '\\ud83d'; field.dispatchEvent(new Event('input')) }");
    assert_eq!(kit.sent(&["text"]), json!([["😀\u{fffd}"]]));
}

#[test]
#[ignore = "needs Chromium"]
fn the_advice_on_plural_forms_is_that_of_check_whatever_rules_the_browser_has() {
    // Browsers have no rules for Tajik, or older ones than the engine's.
    // Each case has the start of a plural, and the form that it lacks with an example of that.
    for (language, cases) in [
        (
            "tg",
            [("=0 {a} =1 {b}", None), ("=0 {a}", Some(("one", 1)))],
        ),
        (
            "sr_Latn",
            [
                ("one {a} few {b}", None),
                ("offset:1 one {a} =3 {b}", Some(("few", 4))),
            ],
        ),
        (
            "sgs",
            [
                ("one {a} =2 {b} few {c}", None),
                ("offset:10 one {a} few {b}", Some(("two", 12))),
            ],
        ),
    ] {
        let script = format!("var coins: 0..30 = 0\n{}", hall(&["\"Line {coins}\""]));
        let folder = Folder::game(&script, &format!("locales: [en, {language}]\nlines:\n"));
        folder.ok("sync");
        folder.ok(&format!("export . kit.html --lang {language}"));
        let mut kit = Volunteer {
            browser: Browser::new(&folder),
            folder,
            ids: Vec::new(),
        };
        kit.patch(|lines| lines.retain(|line| line["base"] == "Line {coins}"));
        for (forms, lacking) in cases {
            let text = format!("{{coins, plural, {forms} other {{#}}}}");
            kit.type_in(0, &text);
            kit.folder.type_in("Line {coins}", language, &text);
            let (advice, checked) = (kit.shown_in(0, ".problems p"), kit.folder.says("check"));
            if let Some((form, example)) = lacking {
                assert_has(&checked, &[&format!("`{form}` (for {example})")]);
                let expected = format!("Add {form} {{…}} (as for {example}).");
                assert_has(&advice.concat(), &[&expected]);
            } else {
                assert!(!checked.contains("plural forms"), "{checked}");
                assert_eq!(advice, [""; 0], "{language}: {text}");
            }
        }
    }
}
