//! A command that goes on until it is interrupted, and a sender like Competitive Companion.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::workdir::{Workdir, wait_until};

pub struct Session {
    child: Child,
    log: PathBuf,
    /// How much of the log has been waited for.
    seen: usize,
}

impl Session {
    /// Both of its streams go to `log`.
    pub fn start(mut command: Command, log: PathBuf) -> Session {
        let file = File::create(&log).unwrap();
        let child =
            command.stdin(Stdio::piped()).stdout(file.try_clone().unwrap()).stderr(file).spawn().unwrap();
        Session { child, log, seen: 0 }
    }

    /// `olymp listen` on a free port, and that port.
    pub fn listen(workdir: &Workdir, arguments: &[&str]) -> (Session, u16) {
        let command = workdir.olymp_command(&[&["listen", "--port", "0"], arguments].concat());
        let mut session = Session::start(command, workdir.path("listen.log"));
        session.until("on port ");
        let port = session.until(";").trim_end_matches(';').parse().unwrap();
        (session, port)
    }

    /// All that it has printed since the last wait, up to the end of `text`.
    #[track_caller]
    pub fn until(&mut self, text: &str) -> String {
        let mut new = String::new();
        wait_until(text, || {
            let has_ended = self.child.try_wait().unwrap().is_some();
            new = fs::read_to_string(&self.log).unwrap().split_off(self.seen);
            assert!(!has_ended || new.contains(text), "it ended without {text:?}:\n{new}");
            new.contains(text)
        });
        new.truncate(new.find(text).unwrap() + text.len());
        self.seen += new.len();
        new
    }

    pub fn say(&mut self, text: &str) {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    /// The exit code after Ctrl-C.
    pub fn interrupt(mut self) -> Option<i32> {
        rustix::process::kill_process(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::INT,
        )
        .unwrap();
        self.child.wait().unwrap().code()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

pub fn task(name: &str, samples: &[(&str, &str)]) -> Value {
    let tests: Vec<Value> =
        samples.iter().map(|(input, output)| json!({"input": input, "output": output})).collect();
    json!({
        "name": name, "group": "A round", "url": format!("https://judge.example/{name}"), "interactive": false,
        "memoryLimit": 128, "timeLimit": 30000, "tests": tests, "testType": "single",
        "input": {"type": "stdin"}, "output": {"type": "stdout"}, "batch": {"id": "1", "size": 2},
    })
}

/// The status of the answer.
pub fn post(port: u16, origin: &str, body: &str, stated_length: usize) -> u16 {
    let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    let head = format!(
        "POST / HTTP/1.1\r\nHost: localhost:{port}\r\nOrigin: {origin}\r\nContent-Length: {stated_length}"
    );
    stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
    let mut start = [0; 12];
    stream.read_exact(&mut start).unwrap();
    str::from_utf8(&start[9..]).unwrap().parse().unwrap()
}

pub fn send(port: u16, task: &Value) {
    let body = task.to_string();
    assert_eq!(post(port, "moz-extension://1", &body, body.len()), 200);
}
