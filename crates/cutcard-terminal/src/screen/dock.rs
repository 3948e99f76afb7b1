//! The words around the table: where the player is, what happened, and what the keys do now.

use cutcard_core::{BetKind, Move, Question};
use cutcard_table::{Prompt, Status};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::controls::{self, Controls};
use super::keys::MOVES;
use super::layout::Layout;
use super::paint::{self, CHOSEN, FAINT, GOLD, LOSS, MUTED, PLAIN, STRONG, key, text};
use crate::session::{Moment, Session, Tone};
use crate::{game, words};

/// The countdown turns urgent at this many seconds.
const LAST_SECONDS: u64 = 5;

type Piece = Vec<Span<'static>>;

/// The side bets that have room for their titles. The others go by their marks.
#[derive(Clone, Copy, PartialEq)]
enum Titled {
    All,
    Chosen,
    None,
}

pub(super) fn draw(buffer: &mut Buffer, layout: &Layout, session: &Session, controls: &Controls) {
    header(buffer, layout.header, session);
    let width = layout.remarks.width;
    let rows = usize::from(layout.remarks.height);
    let said = controls.news().flat_map(|it| paint::remark(it, width).into_iter().take(rows));
    let mut said: Vec<_> = said.collect();
    said.drain(..said.len().saturating_sub(rows));
    paint::rows(buffer, layout.remarks, pay_table(session, controls, width).unwrap_or(said));
    status_row(buffer, layout.status, session);
    let gap = if layout.actions.height > 1 { "  " } else { "   " };
    let worded = |titled| paint::flowed(actions(session, controls, titled), gap, width);
    let fits = |lines: &Vec<Line<'_>>| lines.len() <= usize::from(layout.actions.height);
    let lines = [Titled::All, Titled::Chosen].into_iter().map(worded).find(fits);
    paint::rows(buffer, layout.actions, lines.unwrap_or_else(|| worded(Titled::None)));
    let hints = hints(session).into_iter();
    let hints = hints.map(|(key, does)| vec![text(key, STRONG), text(format!(" {does}"), MUTED)]);
    paint::rows(buffer, layout.keys, paint::flowed(hints, "  ", width));
}

/// What the side bet that is being staked pays, unless there is a warning to read.
fn pay_table(session: &Session, controls: &Controls, width: u16) -> Option<Vec<Line<'static>>> {
    let (_, BetKind::Side(bet)) = controls.field(session)? else { return None };
    let is_warned = controls.remarks.back().is_some_and(|last| last.tone == Tone::Warning);
    let bet = session.view().rules.side_bets.get(&bet)?;
    let pays = format!("{} pays: {}.", bet.title, game::pays(bet));
    (session.moment() == Moment::Betting && !is_warned).then(|| paint::wrapped(&pays, MUTED, width))
}

fn header(buffer: &mut Buffer, area: Rect, session: &Session) {
    let view = session.view();
    let whose = match (view.owner, view.room) {
        (Some(_), _) => "Practice chips",
        (None, Some(_)) => "Your stack",
        (None, None) => &session.me.name,
    };
    let mut money = Line::from(text(format!(" {}", session.bankroll()), GOLD.bold()));
    if area.width >= 60 {
        money.spans.insert(0, text(format!(" {whose:.20} "), MUTED));
    }
    let seeded = if view.predictable { "  predictable" } else { "" };
    let hand = view.room.map(|room| {
        let is_next = !view.phase.in_round() && view.status != Status::Closed;
        format!("  hand {} of {}", view.round + u64::from(is_next), room.hands)
    });
    let (hand, limits) = (hand.unwrap_or_default(), words::limits(&view.rules));
    let limits = text(format!("{hand}  {limits}{seeded}"), MUTED);
    paint::both_ends(buffer, area, vec![text(&view.name, STRONG), limits].into(), money);
}

fn status_row(buffer: &mut Buffer, area: Rect, session: &Session) {
    let clock = session.seconds_left().map(|seconds| {
        let style = if seconds <= LAST_SECONDS { LOSS.bold().reversed() } else { GOLD };
        text(format!(" {seconds} s "), style)
    });
    paint::both_ends(buffer, area, status(session), clock.into_iter().collect());
}

fn status(session: &Session) -> Line<'static> {
    let view = session.view();
    let said = match session.moment() {
        Moment::Reconnecting(_) => "The connection is lost. Trying again…".to_owned(),
        Moment::Watching(why) => why.to_owned(),
        Moment::Closed if view.room.is_some() => "The room has finished.".to_owned(),
        Moment::Paused if view.room.is_some() => "The host has paused the room.".to_owned(),
        Moment::Closed => "This table is closed.".to_owned(),
        Moment::Paused => "The pit boss has paused this table.".to_owned(),
        Moment::Unseated | Moment::Betting if session.is_broke() => {
            "You have less than a bet.".to_owned()
        }
        Moment::Unseated => "You are watching.".to_owned(),
        Moment::Betting => "Place your bet.".to_owned(),
        Moment::Ready => "Waiting for the other players to bet.".to_owned(),
        Moment::Dealing => return text("Dealing…", MUTED).into(),
        Moment::Waiting(prompt) => {
            let sitter = view.seats.iter().find(|sitter| sitter.seat == prompt.seat);
            format!("Waiting for {}.", sitter.map_or("a player", |sitter| &sitter.player))
        }
        Moment::Asked(prompt) => question(session, prompt),
    };
    let is_on_show = !view.phase.in_round() && !view.dealer.cards.is_empty();
    let net = session.net().filter(|_| is_on_show);
    let outcome = net.map(|net| text(words::outcome(net) + " ", paint::of_net(net)));
    outcome.into_iter().chain([text(said, STRONG)]).collect()
}

fn question(session: &Session, prompt: &Prompt) -> String {
    let asked = match prompt.question {
        Question::Insurance => "Insurance? It pays 2:1 if the dealer has blackjack.",
        Question::EvenMoney => "Even money? It pays 1:1 now, whatever the dealer has.",
        Question::EarlySurrender => "Surrender half your bet before the dealer peeks?",
        Question::Play => "Your turn.",
    };
    match session.own_seats().count() {
        1 => asked.to_owned(),
        _ => format!("Seat {}: {asked}", prompt.seat),
    }
}

fn actions(session: &Session, controls: &Controls, titled: Titled) -> Vec<Piece> {
    match session.moment() {
        Moment::Asked(prompt) => {
            let moves = MOVES.into_iter().filter(|(_, it)| prompt.question.moves().contains(it));
            moves.map(|choice| button(session, controls, prompt, choice)).collect()
        }
        Moment::Unseated | Moment::Betting if session.is_broke() => {
            vec![key("[U]", "Take the house's top-up")]
        }
        Moment::Betting => stakes(session, controls, titled),
        Moment::Ready => vec![key("[X]", "Take back your bet")],
        Moment::Unseated => vec![key("[Enter]", "Sit down")],
        Moment::Closed | Moment::Paused if session.view().room.is_some() => {
            vec![key("[T]", "Standings")]
        }
        Moment::Closed | Moment::Paused => vec![key("[T]", "Find another table")],
        Moment::Waiting(_) => {
            let Some(own) = session.waiting_seat() else { return Vec::new() };
            let moves = MOVES.into_iter().filter(|(_, it)| own.early.contains(it));
            let choice = |(letter, chosen): (char, Move)| {
                let (letter, name) =
                    (letter.to_ascii_uppercase(), session.early_name_of(own, chosen));
                let is_roomy = titled == Titled::All;
                key(
                    &format!("[{letter}]"),
                    &if is_roomy { format!("Then {name}") } else { words::capitalised(&name) },
                )
            };
            moves.map(choice).collect()
        }
        _ => Vec::new(),
    }
}

/// A move that cannot be made is faint, and has no brackets. Its key says why.
fn button(session: &Session, controls: &Controls, prompt: &Prompt, choice: (char, Move)) -> Piece {
    let (letter, chosen) = (choice.0.to_ascii_uppercase(), choice.1);
    let name = words::capitalised(&session.name_of(prompt, chosen));
    if session.why_not(prompt, chosen).is_some() {
        return vec![text(format!(" {letter}  {name}"), FAINT)];
    }
    let mut button = key(&format!("[{letter}]"), &name);
    match chosen {
        _ if prompt.free.contains(&chosen) => {}
        Move::Surrender if let Some(cost) = session.cost_of_doubled(prompt, chosen) => {
            button.push(text(format!(" {}", words::brief(cost)), MUTED));
        }
        Move::Double | Move::Insure if !controls.typed.is_empty() => {
            button.extend([text(" ", PLAIN), text(&controls.typed, CHOSEN)]);
        }
        Move::Double | Move::Insure => {
            let stake = words::brief(session.full_stake(prompt, chosen));
            button.push(text(format!(" {stake}"), MUTED));
        }
        _ => {}
    }
    button
}

fn stakes(session: &Session, controls: &Controls, titled: Titled) -> Vec<Piece> {
    let Some((seat, chosen)) = controls.field(session) else { return Vec::new() };
    let field = |bet| {
        let name = match bet {
            BetKind::Ante if session.own_seats().count() > 1 => format!("Seat {seat} bet "),
            BetKind::Side(key) if let Some(defined) = session.view().rules.side_bets.get(&key) => {
                let is_titled =
                    titled == Titled::All || (titled == Titled::Chosen && bet == chosen);
                format!("{} ", if is_titled { &defined.title } else { &defined.mark })
            }
            _ => "Bet ".to_owned(),
        };
        let stake = words::brief(controls::stake(session.plan(seat), bet));
        let stake = match (bet == chosen, controls.typed.is_empty()) {
            (true, true) => text(format!("‹{stake}›"), CHOSEN),
            (true, false) => text(format!("‹{}›", controls.typed), CHOSEN),
            (false, _) => text(format!(" {stake} "), GOLD),
        };
        vec![text(name, PLAIN), stake]
    };
    let fields = controls::bets(&session.view().rules).map(field);
    [key("[Enter]", "Deal")].into_iter().chain(fields).collect()
}

/// Most useful first, as a narrow window drops the last.
fn hints(session: &Session) -> Vec<(&'static str, &'static str)> {
    let now: &[_] = match session.moment() {
        Moment::Betting if session.view().room.is_some() => {
            &[("0-9 ↑↓", "amount"), ("←→", "next bet"), ("T", "standings")]
        }
        _ if session.view().room.is_some() => &[("T", "standings"), ("M", "history")],
        Moment::Betting => {
            &[("0-9 ↑↓", "amount"), ("←→", "next bet"), ("A", "add seat"), ("T", "tables")]
        }
        Moment::Asked(prompt) if takes_less(session, prompt) => {
            &[("C", "coach"), ("0-9", "stake less"), ("M", "history")]
        }
        Moment::Asked(_) => &[("C", "coach"), ("M", "history")],
        Moment::Dealing => &[("Space", "skip")],
        _ => &[("T", "tables"), ("M", "history")],
    };
    [&[("?", "help"), ("Q", "quit")], now].concat()
}

fn takes_less(session: &Session, prompt: &Prompt) -> bool {
    let may_double = session.why_not(prompt, Move::Double).is_none();
    prompt.question == Question::Insurance || (may_double && session.view().rules.double_for_less)
}
