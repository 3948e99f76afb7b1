//! The plain front end, for pipes and screen readers: commands in, sentences out.

mod describe;
mod request;

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::interrupt::{self, POLL};
use super::session::{Moment, Session};
use super::{game, words};
use crate::error::Error;
use request::Request;

/// How long piped commands wait for a server to come back.
const LONGEST_OUTAGE: Duration = Duration::from_secs(60);

/// Opens piped commands. It is called on the thread that reads them.
pub type Script = fn() -> Box<dyn Iterator<Item = Result<String, String>>>;

pub(super) fn play(session: &mut Session, script: Option<Script>) -> Result<(), Error> {
    let is_piped = script.is_some();
    let (lines, mut cued) = (read_lines(script), None);
    say(["Welcome to cutcard. Type help for the commands."])?;
    say(describe::table(session))?;
    let mut wait = Duration::ZERO;
    while !interrupt::is_raised() {
        catch_up(session, std::mem::take(&mut wait), &mut cued)?;
        if session.is_room_over() {
            break;
        }
        if is_piped && !is_turn(session)? {
            wait = POLL;
            continue;
        }
        let line = match lines.recv_timeout(POLL) {
            Ok(line) => line.map_err(Error::Input)?,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => break,
        };
        match request::read(&line, &session.view().rules) {
            Ok(None) => {}
            Ok(Some(Request::Quit)) => break,
            Ok(Some(request)) => serve(session, request)?,
            Err(fault) => session.warn(words::sentence(&fault)),
        }
        cued = None;
    }
    Ok(())
}

/// Tells what has happened, and then what the player may do unless that is what was last `cued`.
fn catch_up(session: &mut Session, wait: Duration, cued: &mut Option<String>) -> Result<(), Error> {
    session.advance(wait);
    session.hurry();
    session.advance(Duration::ZERO);
    say(session.take_remarks().into_iter().map(|remark| remark.text))?;
    let cue = describe::cue(session);
    if cue != *cued {
        let clock = session.seconds_left().map(|seconds| format!(" {seconds} seconds left."));
        say(cue.iter().map(|cue| format!("{cue}{}", clock.as_deref().unwrap_or_default())))?;
        *cued = cue;
    }
    Ok(())
}

/// Whether the next command of a script is due.
fn is_turn(session: &Session) -> Result<bool, Error> {
    match session.moment() {
        Moment::Reconnecting(outage) if outage > LONGEST_OUTAGE => {
            Err(Error::Server("the server has gone; your chips are still at its table".into()))
        }
        Moment::Reconnecting(_) | Moment::Ready | Moment::Dealing => Ok(false),
        Moment::Waiting(_) | Moment::Watching(_) => Ok(false),
        _ => Ok(true),
    }
}

fn serve(session: &mut Session, request: Request) -> Result<(), Error> {
    match request {
        Request::Play(intent) => session.act(intent),
        Request::Look => say(describe::table(session))?,
        Request::Rules => say(game::explained(&session.view().rules))?,
        Request::Tables => say(session.lobby().iter().map(|table| {
            let (limits, room) = (words::limits(&table.rules), words::room(table));
            format!("Table {}, {}: {limits}, {room}. {}.", table.id, table.name, table.rules)
        }))?,
        Request::Standings => say(session.standings())?,
        Request::Help => say(request::HELP.lines())?,
        Request::Quit => {}
    }
    Ok(())
}

pub(super) fn say(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result<(), Error> {
    lines
        .into_iter()
        .try_for_each(|line| Ok(writeln!(io::stdout(), "{}", words::plain(line.as_ref()))?))
}

/// Reads on another thread, so that the table is heard meanwhile.
fn read_lines(script: Option<Script>) -> Receiver<Result<String, String>> {
    let (sender, lines) = mpsc::sync_channel(1);
    let typed: Script = || Box::new(io::stdin().lines().map(|it| it.map_err(|it| it.to_string())));
    thread::spawn(move || script.unwrap_or(typed)().try_for_each(|line| sender.send(line)));
    lines
}
