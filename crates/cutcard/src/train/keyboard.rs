//! Lines from the learner, and Ctrl-C. The terminal's modes are never touched.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::failure::Failure;

const LONGEST_LINE: u64 = 4096;
/// How soon Ctrl-C is noticed.
const GLANCE: Duration = Duration::from_millis(25);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(super) struct Keyboard {
    lines: Receiver<Result<String, Failure>>,
    has_ended: bool,
}

impl Keyboard {
    pub(super) fn listen() -> Result<Keyboard, Failure> {
        ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))
            .map_err(Failure::fault)?;
        let (sender, lines) = mpsc::sync_channel(0);
        thread::spawn(move || std::iter::from_fn(read_line).try_for_each(|line| sender.send(line)));
        Ok(Keyboard { lines, has_ended: false })
    }

    /// Whether what is typed shows on the screen by itself.
    pub(super) fn echoes(&self) -> bool {
        io::stdin().is_terminal() && io::stdout().is_terminal()
    }

    /// Whether the input has ended, or the learner has pressed Ctrl-C.
    pub(super) fn is_done(&self) -> bool {
        self.has_ended || INTERRUPTED.load(Ordering::Relaxed)
    }

    /// The next line, trimmed, unless the learner is done.
    pub(super) fn line(&mut self) -> Result<Option<String>, Failure> {
        while !self.is_done() {
            match self.lines.recv_timeout(GLANCE) {
                Ok(line) => return line.map(Some),
                Err(end) => self.has_ended = end == RecvTimeoutError::Disconnected,
            }
        }
        Ok(None)
    }

    /// Waits this long, or until the learner is done.
    pub(super) fn pause(&self, time: Duration) {
        let start = Instant::now();
        while let Some(left) = time.checked_sub(start.elapsed()).filter(|_| !self.is_done()) {
            thread::sleep(left.min(GLANCE));
        }
    }
}

fn read_line() -> Option<Result<String, Failure>> {
    let mut bytes = Vec::new();
    match io::stdin().lock().take(LONGEST_LINE + 1).read_until(b'\n', &mut bytes) {
        Ok(0) => None,
        Ok(length) if length as u64 > LONGEST_LINE => {
            Some(Err(Failure::Input(format!("an answer is at most {LONGEST_LINE} bytes"))))
        }
        Ok(_) => {
            Some(Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().into()))
        }
        Err(error) => Some(Err(Failure::input_at("standard input", error))),
    }
}
