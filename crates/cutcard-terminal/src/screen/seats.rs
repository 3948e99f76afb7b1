//! The rail: all seven seats, each with its player, cards, stake and chips.

use cutcard_core::{Seat, Settlement};
use cutcard_table::{SeatView, View};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::cards;
use super::paint::{self, CHOSEN, FAINT, GOLD, MUTED, PLAIN, RAIL, STRONG, TOKEN, text};
use crate::session::Session;
use crate::words;

/// With less for each seat, the empty ones are left out.
const NARROWEST_SEAT: u16 = 9;
/// The totals of four hands need the gap between two seats as well.
const TOTALS_ROW: usize = 2;

pub(super) fn draw(buffer: &mut Buffer, area: Rect, session: &Session) {
    let view = session.view();
    buffer.set_style(Rect { x: 0, width: buffer.area.width, ..area }, RAIL);
    let is_roomy = area.width >= NARROWEST_SEAT * Seat::COUNT as u16;
    let all = Seat::ALL.map(|seat| (seat, view.seats.iter().find(|sitter| sitter.seat == seat)));
    let shown: Vec<_> = all.into_iter().filter(|(_, it)| is_roomy || it.is_some()).collect();
    let each = (area.width + 1) / shown.len().max(1) as u16;
    let left = area.x + (area.width + 1 - each * shown.len() as u16) / 2;
    for ((seat, sitter), column) in shown.into_iter().zip(0..) {
        let place = Rect { x: left + column * each, width: each - 1, ..area };
        let rows = match sitter {
            Some(sitter) => occupied(view, sitter, sitter.player_id == session.me.id, place.width),
            None => vec![text(seat.to_string(), FAINT).into(), text("·", FAINT).into()],
        };
        for ((row, line), index) in place.rows().zip(rows).zip(0..) {
            let width =
                row.width + u16::from(index == TOTALS_ROW && line.width() > usize::from(row.width));
            paint::centred(buffer, Rect { width, ..row }, line);
        }
    }
}

/// Which of a seat's hands the dealer is asking about.
pub(super) fn asked(view: &View, sitter: &SeatView) -> Option<usize> {
    view.prompts.iter().find(|prompt| prompt.seat == sitter.seat).map(|prompt| prompt.hand)
}

fn occupied(view: &View, sitter: &SeatView, is_mine: bool, width: u16) -> Vec<Line<'static>> {
    let asked = asked(view, sitter);
    let style = match (asked, is_mine) {
        (Some(_), _) => CHOSEN,
        (None, true) => GOLD.bold().underlined(),
        (None, false) => STRONG,
    };
    let name = text(format!("{} {}", sitter.seat, sitter.player), style);
    let hand = asked.map_or(sitter.hands.last(), |index| sitter.hands.get(index));
    let held: Vec<_> = hand.iter().flat_map(|hand| &hand.cards).copied().map(Some).collect();
    let cards = match (held.is_empty(), sitter.ready) {
        (true, _) if sitter.out => text("out", MUTED).into(),
        (true, _) if sitter.away => text("away", MUTED).into(),
        (true, true) => text("ready", MUTED).into(),
        _ => cards::tight(&held, width),
    };
    let bot = if sitter.bot { "bot " } else { "" };
    let chips = text(format!("{bot}{}", words::brief(sitter.chips)), MUTED);
    vec![name.into(), cards, standing(view, sitter, asked, width), chips.into()]
}

/// The totals, and then what rides on them or what they came to.
fn standing(view: &View, sitter: &SeatView, asked: Option<usize>, width: u16) -> Line<'static> {
    let dealt = sitter.hands.iter().enumerate().filter(|(_, hand)| !hand.cards.is_empty());
    let totals = dealt.map(|(index, hand)| {
        let is_active = asked == Some(index) && sitter.hands.len() > 1;
        let total = if hand.natural { "BJ".to_owned() } else { hand.total.to_string() };
        text(total, if is_active { CHOSEN } else { PLAIN })
    });
    let stake = match sitter.hands.is_empty() {
        true => sitter.wager.map(|wager| wager.total()),
        false => Some(sitter.hands.iter().map(|hand| hand.bet).sum()),
    };
    let is_open = sitter.results.is_empty() || view.phase.in_round();
    let money = match is_open {
        true => stake.map(|stake| text(format!("◉ {}", words::brief(stake)), GOLD)),
        false => Some(paint::net(sitter.results.iter().map(Settlement::net).sum())),
    };
    let free: String = sitter.hands.iter().flat_map(|hand| &hand.free).map(|_| '◇').collect();
    let tokens = (is_open && !free.is_empty()).then(|| text(free, TOKEN));
    let parts = totals.chain(money).chain(tokens).map(|part| vec![part]);
    paint::flowed(parts, " ", width + 1).into_iter().next().unwrap_or_default()
}
