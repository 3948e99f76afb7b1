//! The binary in a real pseudo-terminal, with its screen as a user would see it.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use vt100::{Color, Parser, Screen};

pub(crate) const CTRL_C: &str = "\x03";

/// Only a test that is about to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: Parser,
    modes_at_start: String,
}

impl Terminal {
    /// Starts the binary at 80×24, in colour unless `environment` says otherwise.
    pub(crate) fn start(arguments: &[&str], environment: &[(&str, &str)]) -> Terminal {
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_cutcard"));
        command.args(arguments);
        command.env("TERM", "xterm-256color");
        command.env_remove("NO_COLOR");
        environment.iter().for_each(|(name, value)| command.env(name, value));

        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        Terminal {
            modes_at_start: modes(&*pair.master),
            child: pair.slave.spawn_command(command).unwrap(),
            keyboard: pair.master.take_writer().unwrap(),
            output: forward(pair.master.try_clone_reader().unwrap()),
            master: pair.master,
            parser: Parser::new(24, 80, 0),
        }
    }

    /// Types these keys. Enter is `\r`.
    pub(crate) fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.keyboard.flush().unwrap();
    }

    pub(crate) fn resize(&mut self, columns: u16, rows: u16) {
        self.parser.screen_mut().set_size(rows, columns);
        self.master.resize(size(columns, rows)).unwrap();
    }

    /// The screen, as of the last wait.
    pub(crate) fn screen(&self) -> &Screen {
        self.parser.screen()
    }

    /// Waits until the screen shows `text`, and gives all that it shows.
    #[track_caller]
    pub(crate) fn wait_for(&mut self, text: &str) -> String {
        self.wait_until(text, |screen| screen.contains(text))
    }

    /// Waits until the screen's text passes a test, and gives that text.
    #[track_caller]
    pub(crate) fn wait_until(&mut self, what: &str, test: impl Fn(&str) -> bool) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let text = self.screen().contents();
            if test(&text) {
                return text;
            }
            assert!(self.read(deadline).is_ok(), "{what:?} never came to this screen:\n{text}");
        }
    }

    /// Whether any part of the screen has a colour.
    pub(crate) fn has_colour(&self) -> bool {
        let (rows, columns) = self.screen().size();
        let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        places
            .filter_map(|(row, column)| self.screen().cell(row, column))
            .any(|cell| [cell.fgcolor(), cell.bgcolor()] != [Color::Default; 2])
    }

    /// Waits for the program to end, and checks that it left the terminal as it found it.
    #[track_caller]
    pub(crate) fn ends_restored(&mut self) -> ExitStatus {
        let deadline = Instant::now() + PATIENCE;
        let status = loop {
            // Windows keeps the output open after the program has gone, so quiet must do.
            let quiet = self.read(Instant::now() + Duration::from_millis(100)).is_err();
            match self.child.try_wait().unwrap() {
                Some(status) if quiet => break status,
                _ => {
                    assert!(Instant::now() < deadline, "it runs on:\n{}", self.screen().contents())
                }
            }
        };
        while self.read(Instant::now() + Duration::from_secs(1)).is_ok() {}
        let screen = self.screen();
        assert!(!screen.alternate_screen(), "the alternate screen is still up");
        assert!(!screen.hide_cursor(), "the cursor is still hidden");
        assert_eq!(
            [screen.fgcolor(), screen.bgcolor()],
            [Color::Default; 2],
            "a colour is still set"
        );
        assert_eq!(modes(&*self.master), self.modes_at_start, "the terminal's modes have changed");
        status
    }

    /// Sends the program a signal, such as `TERM`.
    #[cfg(unix)]
    pub(crate) fn signal(&self, name: &str) {
        let id = self.child.process_id().unwrap().to_string();
        assert_cmd::Command::new("kill").args(["-s", name, &id]).assert().success();
    }

    /// Draws the next piece of output, and answers a request for the cursor's place.
    fn read(&mut self, deadline: Instant) -> Result<(), RecvTimeoutError> {
        let bytes = self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()))?;
        self.parser.process(&bytes);
        if bytes.windows(4).any(|sequence| sequence == b"\x1b[6n") {
            let (row, column) = self.screen().cursor_position();
            self.press(&format!("\x1b[{};{}R", row + 1, column + 1));
        }
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) && self.child.kill().is_ok() {
            let _ = self.child.wait();
        }
    }
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn forward(mut reader: Box<dyn Read + Send>) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = [0; 16 << 10];
        while let Ok(length @ 1..) = reader.read(&mut bytes)
            && sender.send(bytes[..length].to_vec()).is_ok()
        {}
    });
    receiver
}

/// Echo, line editing, signals and the like.
#[cfg(unix)]
fn modes(master: &dyn MasterPty) -> String {
    let modes = master.get_termios().unwrap();
    format!("{:?} {:?} {:?}", modes.input_flags, modes.output_flags, modes.local_flags)
}

#[cfg(not(unix))]
fn modes(_: &dyn MasterPty) -> String {
    String::new()
}
