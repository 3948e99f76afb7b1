//! What each key does.

use cutcard_core::{Money, Move};
use ratatui::crossterm::event::KeyCode;

use super::controls::{Controls, Sheet};
use crate::session::{Intent, Moment, Session};

/// The key that makes each move.
pub(super) const MOVES: [(char, Move); 8] = [
    ('h', Move::Hit),
    ('s', Move::Stand),
    ('d', Move::Double),
    ('p', Move::Split),
    ('r', Move::Surrender),
    ('i', Move::Insure),
    ('e', Move::EvenMoney),
    ('n', Move::Decline),
];

impl Controls {
    pub(super) fn press(&mut self, key: KeyCode, session: &mut Session) {
        let key = match key {
            KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
            other => other,
        };
        if let Some(sheet) = self.sheet.take() {
            self.sheet = on_sheet(sheet, key, session);
            return;
        }
        match (key, session.moment()) {
            (KeyCode::Char('q'), _) => self.has_quit = true,
            (KeyCode::Char('?') | KeyCode::F(1), _) => self.sheet = Some(Sheet::Help(0.into())),
            (KeyCode::Char('m'), _) => self.sheet = Some(Sheet::History),
            (KeyCode::Char('t'), _) if session.view().room.is_some() => {
                self.sheet = Some(Sheet::Standings(session.standings()))
            }
            (KeyCode::Char('z'), _) => session.act(Intent::Mute),
            (KeyCode::Char('t'), _) => self.sheet = tables(session),
            (KeyCode::Char('a'), _) => session.act(Intent::Sit(None)),
            (KeyCode::Char('l'), _) => {
                session.act(Intent::Leave(self.field(session).map(|(seat, _)| seat)))
            }
            (KeyCode::Char('u'), _) => session.act(Intent::TopUp),
            (_, Moment::Dealing) => session.hurry(),
            (KeyCode::Char('c'), _) => session.act(Intent::Coach),
            (_, Moment::Asked(_)) => self.answer(key, session),
            (KeyCode::Char('h' | 's' | 'd' | 'p' | 'r'), Moment::Waiting(_)) => {
                self.answer(key, session)
            }
            (KeyCode::Enter | KeyCode::Char(' '), Moment::Unseated) => {
                session.act(Intent::Sit(None))
            }
            (KeyCode::Char('x'), Moment::Betting | Moment::Ready) => session.act(Intent::ClearBets),
            (_, Moment::Betting) => self.bet(key, session),
            _ => {}
        }
    }

    fn answer(&mut self, key: KeyCode, session: &mut Session) {
        let chosen = MOVES.into_iter().find(|&(letter, _)| key == KeyCode::Char(letter));
        let intent = match (key, chosen) {
            (_, Some((_, chosen @ (Move::Double | Move::Insure)))) => {
                Intent::Answer(chosen, self.amount())
            }
            (_, Some((_, chosen))) => Intent::Answer(chosen, None),
            (KeyCode::Char('y'), _) => Intent::Accept(self.amount()),
            _ => {
                self.edit(key);
                return;
            }
        };
        self.typed.clear();
        session.act(intent);
    }

    fn bet(&mut self, key: KeyCode, session: &mut Session) {
        if self.edit(key) {
            return self.restake(session, |_, _, _| self.amount().unwrap_or_default());
        }
        self.typed.clear();
        match key {
            KeyCode::Enter | KeyCode::Char(' ') => session.act(Intent::Deal),
            KeyCode::Right | KeyCode::Tab => self.move_field(session, true),
            KeyCode::Left | KeyCode::BackTab => self.move_field(session, false),
            KeyCode::Up | KeyCode::Char('+' | '=') => {
                self.restake(session, |stake, least, most| most.min(stake + least))
            }
            KeyCode::Down | KeyCode::Char('-') => self.restake(session, |stake, least, _| {
                if stake > least { least.max(stake - least) } else { Money::ZERO }
            }),
            _ => {}
        }
    }

    /// Takes a key that is part of typing an amount, and says whether it was one.
    fn edit(&mut self, key: KeyCode) -> bool {
        match key {
            KeyCode::Char(mark @ ('0'..='9' | '.')) => self.type_mark(mark),
            KeyCode::Backspace => drop(self.typed.pop()),
            KeyCode::Delete => self.typed.clear(),
            _ => return false,
        }
        true
    }
}

fn tables(session: &mut Session) -> Option<Sheet> {
    let tables = session.lobby();
    let chosen = tables.iter().position(|table| table.id == session.view().id).unwrap_or(0);
    (!tables.is_empty()).then_some(Sheet::Tables { tables, chosen })
}

/// The sheet that is left open after a key.
fn on_sheet(sheet: Sheet, key: KeyCode, session: &mut Session) -> Option<Sheet> {
    let (tables, chosen) = match (sheet, key) {
        (Sheet::Tables { tables, chosen }, _) => (tables, chosen),
        (Sheet::Help(top), KeyCode::Down) => return Some(Sheet::Help((top.get() + 1).into())),
        (Sheet::Help(top), KeyCode::Up) => {
            return Some(Sheet::Help(top.get().saturating_sub(1).into()));
        }
        _ => return None,
    };
    let chosen = match key {
        KeyCode::Up | KeyCode::BackTab => (chosen + tables.len() - 1) % tables.len(),
        KeyCode::Down | KeyCode::Tab => (chosen + 1) % tables.len(),
        KeyCode::Enter | KeyCode::Char(' ') => {
            session.act(Intent::GoTo(tables[chosen].id.to_string()));
            return None;
        }
        _ => return None,
    };
    Some(Sheet::Tables { tables, chosen })
}
