//! The full-screen front end.

mod cards;
mod controls;
mod dock;
mod felt;
mod keys;
mod layout;
mod paint;
mod seats;
mod sheets;

use std::io;
use std::mem::ManuallyDrop;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use ratatui::crossterm::{cursor, execute};
use ratatui::style::{Color, Style};

use super::interrupt::{self, POLL};
use super::session::Session;
use crate::error::Error;
use controls::Controls;
use layout::Layout;

const TOO_SMALL: &str = "Too small for the table. Q quits.";

pub(super) fn play(session: &mut Session, in_colour: bool) -> Result<(), Error> {
    let _restorer = Restorer;
    // Its own drop would panic on a terminal that has hung up, before the player is cashed out.
    let mut terminal = ManuallyDrop::new(ratatui::try_init()?);
    let (events, mut controls) = (read_events(), Controls::default());
    let (mut is_stale, mut seconds) = (true, None);
    while !interrupt::is_raised() && !controls.has_quit {
        is_stale |= session.advance(Duration::ZERO);
        is_stale |= controls.follow(session);
        is_stale |= std::mem::replace(&mut seconds, session.seconds_left()) != seconds;
        if std::mem::take(&mut is_stale) {
            terminal.draw(|frame| draw(frame.buffer_mut(), session, &controls, in_colour))?;
        }
        match events.recv_timeout(POLL) {
            Ok(Event::Key(key)) => controls.press(key.code, session),
            Ok(_) => {}
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => break,
        }
        is_stale = true;
    }
    Ok(())
}

/// Puts the terminal back as it was, however the game ends.
struct Restorer;

impl Drop for Restorer {
    fn drop(&mut self) {
        // A terminal that has gone needs no restoring.
        let _ = ratatui::try_restore();
        let _ = execute!(io::stdout(), cursor::Show);
    }
}

/// Reads on another thread, so that Ctrl-C is heard while a command waits for its answer.
fn read_events() -> Receiver<Event> {
    let (sender, events) = mpsc::channel();
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            match event {
                Event::Key(key) if key.kind == KeyEventKind::Release => {}
                Event::Key(key) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                    match key.code {
                        KeyCode::Char('c' | 'd') => return interrupt::raise(),
                        // A line feed is Enter to whoever scripts a terminal.
                        KeyCode::Char('j') => drop(sender.send(Event::Key(KeyCode::Enter.into()))),
                        _ => {}
                    }
                }
                event => drop(sender.send(event)),
            }
        }
    });
    events
}

fn draw(buffer: &mut Buffer, session: &Session, controls: &Controls, in_colour: bool) {
    let whole = buffer.area;
    buffer.set_style(whole, paint::ROOM);
    match Layout::of(whole, |width| felt::printing(&session.view().rules, width).len()) {
        Some(layout) => {
            felt::draw(buffer, &layout, session, controls);
            seats::draw(buffer, layout.seats, session);
            dock::draw(buffer, &layout, session, controls);
            sheets::draw(buffer, session, controls);
        }
        None => paint::rows(buffer, whole, paint::wrapped(TOO_SMALL, paint::ROOM, whole.width)),
    }
    if !in_colour {
        buffer.set_style(whole, Style::new().fg(Color::Reset).bg(Color::Reset));
    }
}
