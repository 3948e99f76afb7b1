//! The plain front end, for pipes and screen readers: commands in, sentences out.

mod describe;
mod request;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::interrupt::{self, GLANCE};
use super::session::{Moment, Session};
use super::words;
use crate::failure::Failure;
use crate::{input, output};
use request::Request;

/// How long piped commands wait for a server to come back.
const LONGEST_OUTAGE: Duration = Duration::from_secs(60);

pub(super) fn play(session: &mut Session) -> Result<(), Failure> {
    let is_piped = !io::stdin().is_terminal();
    let (lines, mut cued) = (read_lines(is_piped), None);
    say(["Welcome to cutcard. Type help for the commands."])?;
    say(describe::table(session))?;
    let mut wait = Duration::ZERO;
    while !interrupt::is_raised() {
        catch_up(session, std::mem::take(&mut wait), &mut cued)?;
        if is_piped && !is_turn(session)? {
            wait = GLANCE;
            continue;
        }
        let line = match lines.recv_timeout(GLANCE) {
            Ok(line) => line?,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => break,
        };
        match request::read(&line) {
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
fn catch_up(
    session: &mut Session,
    wait: Duration,
    cued: &mut Option<String>,
) -> Result<(), Failure> {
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
fn is_turn(session: &Session) -> Result<bool, Failure> {
    match session.moment() {
        Moment::Reconnecting(outage) if outage > LONGEST_OUTAGE => {
            Err(Failure::fault("the server has gone; your chips are still at its table"))
        }
        Moment::Reconnecting(_) | Moment::Ready | Moment::Dealing | Moment::Waiting(_) => Ok(false),
        _ => Ok(true),
    }
}

fn serve(session: &mut Session, request: Request) -> Result<(), Failure> {
    match request {
        Request::Play(intent) => session.act(intent),
        Request::Look => say(describe::table(session))?,
        Request::Rules => say(words::rules(&session.view().rules))?,
        Request::Tables => say(session.lobby().iter().map(|table| {
            let (limits, room) = (words::limits(&table.rules), words::room(table));
            format!("Table {}, {}: {limits}, {room}. {}.", table.id, table.name, table.rules)
        }))?,
        Request::Help => say(request::HELP.lines())?,
        Request::Quit => {}
    }
    Ok(())
}

fn say(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result<(), Failure> {
    lines.into_iter().try_for_each(|line| output::line(words::plain(line.as_ref())))
}

/// Reads on another thread, so that the table is heard meanwhile.
fn read_lines(is_piped: bool) -> Receiver<Result<String, Failure>> {
    let (sender, lines) = mpsc::sync_channel(1);
    thread::spawn(move || {
        let pass_on = |line| sender.send(line).ok();
        // Telling a file's encoding takes three bytes, which a typed line need not have.
        if !is_piped {
            let mut typed = io::stdin().lines().map(|line| line.map_err(Failure::input));
            return typed.try_for_each(pass_on);
        }
        match input::lines(Path::new("-")) {
            Ok(mut piped) => piped.try_for_each(|line| pass_on(line.map(|(_, text)| text))),
            Err(failure) => pass_on(Err(failure)),
        }
    });
    lines
}
