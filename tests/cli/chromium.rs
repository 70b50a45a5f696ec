//! Drives a headless Chromium through its DevTools protocol, on the pipes of `--remote-debugging-pipe`.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

use crate::workdir::{have_tools, wait_until};

/// Chromium reads commands from descriptor 3, and writes to descriptor 4.
const WITH_PIPES: &str = r#"exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#;
/// The browser opens no window and asks no server for anything. It cannot start as root with its sandbox.
const FLAGS: [&str; 10] = [
    "--headless",
    "--remote-debugging-pipe",
    "--no-sandbox",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-extensions",
    "--host-resolver-rules=MAP * ~NOTFOUND",
];
/// This only keeps a broken browser from hanging the tests.
const PATIENCE: Duration = Duration::from_secs(300);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Medium {
    /// A screen of 360 by 640 pixels.
    Phone,
    /// An upright A4 sheet, without its margins of 12 mm.
    Paper,
}

#[derive(Clone, Copy)]
pub enum Key {
    Tab,
    Enter,
}

pub struct Chromium {
    process: Child,
    commands: ChildStdin,
    messages: Receiver<Value>,
    last_id: u64,
    /// The tab that commands go to.
    session: Option<Value>,
    _profile: tempfile::TempDir,
}

impl Chromium {
    /// Gives `None` if Chromium is not installed.
    pub fn start() -> Option<Chromium> {
        if !have_tools(&["chromium"]) {
            return None;
        }
        let profile = tempfile::tempdir().unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", WITH_PIPES, "sh"]).args(FLAGS);
        command.arg(format!("--user-data-dir={}", profile.path().display()));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (commands, output) = (process.stdin.take().unwrap(), process.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            // A zero byte ends each message.
            for message in BufReader::new(output).split(0).map_while(Result::ok) {
                let _ = sender.send(serde_json::from_slice(&message).unwrap());
            }
        });
        let mut browser =
            Chromium { process, commands, messages, last_id: 0, session: None, _profile: profile };
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attached =
            browser.call("Target.attachToTarget", json!({"targetId": tab["targetId"], "flatten": true}));
        browser.session = Some(attached["sessionId"].clone());
        browser.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
        Some(browser)
    }

    /// Loads the page anew, even if it is the one that is open.
    pub fn open(&mut self, page: &Path, medium: Medium) {
        let (media, width, height) = match medium {
            Medium::Phone => ("screen", 360, 640),
            Medium::Paper => ("print", 702, 1031),
        };
        self.call("Emulation.setEmulatedMedia", json!({"media": media}));
        self.call("Emulation.setScrollbarsHidden", json!({"hidden": true}));
        let size = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", size);
        let query = format!("?{}", self.last_id);
        let loaded = self.call("Page.navigate", json!({"url": format!("file://{}{query}", page.display())}));
        assert!(loaded["errorText"].is_null(), "{}: {loaded}", page.display());
        let is_loaded = format!("location.search == '{query}' && document.readyState == 'complete'");
        wait_until("the page is loaded", || self.evaluate(&is_loaded) == true);
    }

    pub fn evaluate(&mut self, script: &str) -> Value {
        let request = json!({"expression": script, "returnByValue": true, "awaitPromise": true});
        let mut reply = self.call("Runtime.evaluate", request);
        assert!(reply["exceptionDetails"].is_null(), "{script}: {reply}");
        reply["result"]["value"].take()
    }

    /// The browser gets the same events as from a keyboard.
    pub fn press(&mut self, key: Key) {
        let (name, code, text) = match key {
            Key::Tab => ("Tab", 9, ""),
            Key::Enter => ("Enter", 13, "\r"),
        };
        for kind in ["keyDown", "keyUp"] {
            let event =
                json!({"type": kind, "key": name, "code": name, "windowsVirtualKeyCode": code, "text": text});
            self.call("Input.dispatchKeyEvent", event);
        }
        // What a key has started is done before the second frame after it.
        self.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
    }

    fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.last_id += 1;
        let mut command = json!({"id": self.last_id, "method": method, "params": parameters});
        if let Some(session) = &self.session {
            command["sessionId"] = session.clone();
        }
        self.commands.write_all(format!("{command}\0").as_bytes()).unwrap();
        loop {
            let mut message = self.messages.recv_timeout(PATIENCE).expect("Chromium answers");
            if message["id"] == self.last_id {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
        }
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // The browser closes its pipe once its helpers are gone, and only then can its profile be removed.
        let _ = self.commands.write_all(b"{\"id\": 0, \"method\": \"Browser.close\"}\0");
        while self.messages.recv_timeout(PATIENCE).is_ok() {}
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
