//! Headless Chromium, driven over the pipe of its DevTools protocol.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use serde_json::{Value, json};

use super::{Folder, finish};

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
        let target =
            browser.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        browser.session = browser.call(
            "Target.attachToTarget",
            json!({ "targetId": target, "flatten": true }),
        )["sessionId"]
            .take();
        browser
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

    pub fn click(&mut self, selector: &str) {
        let at = self.eval(&format!("{{ const box = document.querySelector({selector:?}).getBoundingClientRect(); [box.x + box.width / 2, box.y + box.height / 2] }}"));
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
