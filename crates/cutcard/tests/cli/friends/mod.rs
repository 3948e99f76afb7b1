//! Letting friends in: `--share`, invitations and their QR codes.

mod adapters;
#[cfg(target_os = "linux")]
mod home;
mod invitations;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::postgres::or_skip;

/// A server, and all that it printed as it started.
struct Host {
    process: Child,
    printed: String,
    _folder: TempDir,
}

impl Host {
    /// Reads up to the line that starts with `last`.
    fn start(mut command: Command, flags: &[&str], last: &str) -> Host {
        let folder = tempfile::tempdir().unwrap();
        command.args(flags).args(["--no-open", "--log-level", "error", "--db"]);
        command.arg(folder.path().join("house.db")).stdout(Stdio::piped());
        let mut host =
            Host { process: command.spawn().unwrap(), printed: String::new(), _folder: folder };
        for line in BufReader::new(host.process.stdout.take().unwrap()).lines().map(Result::unwrap)
        {
            host.printed += &format!("{line}\r\n");
            if line.starts_with(last) {
                return host;
            }
        }
        panic!("the server stopped after {}", host.printed);
    }

    /// What a camera reads off a terminal whose own background is dark, or light.
    fn scanned(&self, is_dark: bool) -> Option<String> {
        let mut terminal = vt100::Parser::new(40, 120, 0);
        terminal.process(self.printed.as_bytes());
        let pixel = |x, y: u16| {
            let cell = terminal.screen().cell(y / 2, x).unwrap();
            let half = if y.is_multiple_of(2) { "▀" } else { "▄" };
            let is_ink = ["█", half].contains(&cell.contents());
            match if is_ink { cell.fgcolor() } else { cell.bgcolor() } {
                vt100::Color::Default => is_ink != is_dark,
                colour => colour == vt100::Color::Idx(16),
            }
        };
        scan(&Vec::from_iter((0..80).map(|y| (0..120).map(|x| pixel(x, y)).collect())))
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let _ = self.process.kill();
        self.process.wait().unwrap();
    }
}

/// What ZBar reads in a picture where `true` is dark, unless it is missing and the test is skipped.
fn scan(rows: &[Vec<bool>]) -> Option<String> {
    const SCALE: usize = 4;
    let mut picture =
        format!("P5 {} {} 255\n", rows[0].len() * SCALE, rows.len() * SCALE).into_bytes();
    for row in rows.iter().flat_map(|row| [row; SCALE]) {
        picture.extend(row.iter().flat_map(|&dark| [if dark { 0 } else { 255 }; SCALE]));
    }
    let file = tempfile::Builder::new().suffix(".pgm").tempfile().unwrap();
    std::fs::write(&file, picture).unwrap();
    let read =
        Command::new("zbarimg").args(["--quiet", "--raw", "--nodbus"]).arg(file.path()).output();
    Some(String::from_utf8(or_skip(read.ok(), "zbarimg")?.stdout).unwrap().trim().to_owned())
}
