//! Headless Chromium, driven over the pipe of its DevTools protocol.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use serde_json::{Value, json};

use super::{Folder, finish};

/// A tab, by the id of the protocol's session with it.
#[derive(Clone)]
pub struct Tab(Value);

pub struct Browser {
    process: Child,
    to: ChildStdin,
    from: BufReader<ChildStdout>,
    session: Value,
    calls: u64,
}

impl Browser {
    /// Its profile is in `folder`'s home, so what one stores the next one finds. Downloads go to `folder`.
    pub fn new(folder: &Folder) -> Self {
        let is_root = finish(folder.program("id").arg("-u")).out.trim() == "0";
        let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
            --disable-component-update --disable-sync --remote-debugging-pipe --window-size=1280,900";
        let start = "b=$(command -v chromium || command -v chromium-browser) && exec \"$b\" \"$@\" 3<&0 4>&1 >/dev/null 2>&1";
        let mut command = folder.program("sh");
        command
            .args(["-c", start, "sh"])
            .args(flags.split_whitespace())
            .args(is_root.then_some("--no-sandbox"));
        command.arg(format!(
            "--user-data-dir={}",
            folder.path("../browser").display()
        ));
        let mut process = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (to, from) = (
            process.stdin.take().unwrap(),
            BufReader::new(process.stdout.take().unwrap()),
        );
        let mut browser = Self {
            process,
            to,
            from,
            session: Value::Null,
            calls: 0,
        };
        browser.call(
            "Browser.setDownloadBehavior",
            json!({ "behavior": "allow", "downloadPath": folder.path("") }),
        );
        browser.new_tab();
        browser
    }

    /// Opens an empty tab and turns to it. Returns the tab that it left.
    pub fn new_tab(&mut self) -> Tab {
        let left = Tab(self.session.take());
        let target =
            self.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        self.session = self.call(
            "Target.attachToTarget",
            json!({ "targetId": target, "flatten": true }),
        )["sessionId"]
            .take();
        left
    }

    /// Returns the tab that it left.
    pub fn turn_to(&mut self, tab: Tab) -> Tab {
        let left = Tab(std::mem::replace(&mut self.session, tab.0));
        self.call("Page.bringToFront", json!({}));
        left
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut message = json!({ "id": self.calls, "method": method, "params": params });
        if !self.session.is_null() {
            message["sessionId"] = self.session.clone();
        }
        write!(self.to, "{message}\0").unwrap();
        loop {
            let mut bytes = Vec::new();
            self.from.read_until(0, &mut bytes).unwrap();
            assert_eq!(
                bytes.pop(),
                Some(0),
                "Chromium has gone; `platform/dev test` installs it"
            );
            let mut reply: Value = serde_json::from_slice(&bytes).unwrap();
            if reply["id"] == self.calls {
                return reply["result"].take();
            }
        }
    }

    /// Loads the page afresh, and waits for `ready` to hold.
    pub fn open(&mut self, page: &Path, ready: &str) {
        self.eval("window.isOld = true");
        self.call(
            "Page.navigate",
            json!({ "url": format!("file://{}", page.display()) }),
        );
        self.until(&format!("!window.isOld && ({ready})"));
    }

    pub fn eval(&mut self, expression: &str) -> Value {
        self.call(
            "Runtime.evaluate",
            json!({ "expression": expression, "returnByValue": true }),
        )["result"]["value"]
            .take()
    }

    #[track_caller]
    pub fn until(&mut self, condition: &str) {
        let holds = (0..1500).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(20));
            self.eval(&format!("Boolean({condition})")) == true
        });
        assert!(holds, "never: {condition}");
    }

    /// Replaces what is in a field, as typing does.
    pub fn type_in(&mut self, selector: &str, text: &str) {
        self.eval(&format!("{{ const field = document.querySelector({selector:?}); field.focus(); field.select() }}"));
        self.call("Input.insertText", json!({ "text": text }));
    }

    /// Presses and releases a key, written like `a`, `Tab` or `Ctrl+Shift+Enter`.
    pub fn press(&mut self, keys: &str) {
        let (held, key) = keys.rsplit_once('+').unwrap_or(("", keys));
        let modifiers = 2 * u8::from(held.contains("Ctrl")) + 8 * u8::from(held.contains("Shift"));
        let (code, text) = match key {
            "Backspace" => (8, ""),
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            "Escape" => (27, ""),
            "F2" => (113, ""),
            " " => (32, key),
            _ if key.as_bytes()[0].is_ascii_alphabetic() => {
                (key.as_bytes()[0].to_ascii_uppercase(), key)
            }
            _ => (0, key),
        };
        let text = if held.contains("Ctrl") { "" } else { text };
        for (kind, text) in [("keyDown", text), ("keyUp", "")] {
            self.call(
                "Input.dispatchKeyEvent",
                json!({ "type": kind, "key": key, "text": text, "modifiers": modifiers, "windowsVirtualKeyCode": code }),
            );
        }
    }

    /// Presses a key for each character, wherever the focus is.
    pub fn type_keys(&mut self, text: &str) {
        for letter in text.chars() {
            self.press(&letter.to_string());
        }
    }

    /// Shows `text` as an input method's unfinished word. An empty one cancels the word.
    pub fn compose(&mut self, text: &str) {
        let end = text.encode_utf16().count();
        self.call(
            "Input.imeSetComposition",
            json!({ "text": text, "selectionStart": end, "selectionEnd": end }),
        );
    }

    /// Ends an input method's word as `text`.
    pub fn commit(&mut self, text: &str) {
        self.call("Input.insertText", json!({ "text": text }));
    }

    pub fn choose_file(&mut self, selector: &str, file: &Path) {
        let expression = format!("document.querySelector({selector:?})");
        let input = self.call("Runtime.evaluate", json!({ "expression": expression }));
        self.call(
            "DOM.setFileInputFiles",
            json!({ "objectId": input["result"]["objectId"], "files": [file] }),
        );
    }

    #[track_caller]
    pub fn click(&mut self, selector: &str) {
        let at = self.eval(&format!("{{ const target = document.querySelector({selector:?}); target.scrollIntoView({{ block: 'center' }}); const box = target.getBoundingClientRect(); box.width && [box.x + box.width / 2, box.y + box.height / 2] }}"));
        assert!(at.is_array(), "not on show: {selector}");
        for kind in ["mousePressed", "mouseReleased"] {
            self.call(
                "Input.dispatchMouseEvent",
                json!({ "type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": 1 }),
            );
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = write!(
            self.to,
            "{}\0",
            json!({ "id": 0, "method": "Browser.close" })
        );
        _ = self.process.wait();
    }
}
