//! Playing cards, as large as there is room for. `None` is a card that is face down.

use cutcard_core::{Card, Rank};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::paint::{self, CARD, CARD_BACK, CARD_EDGE, PLAIN, RED_SUIT, text};

/// The least of a covered card that shows its corner.
const CORNER: u16 = 3;

/// Draws a hand in the middle of an area, and gives the columns that it took.
pub(super) fn fan(buffer: &mut Buffer, area: Rect, cards: &[Option<Card>]) -> Rect {
    let covered = (cards.len() as u16).saturating_sub(1);
    let width = if area.height >= 5 && area.width >= 7 + CORNER * covered { 7 } else { 5 };
    let step = (area.width.saturating_sub(width) / covered.max(1)).min(width - 2);
    if area.height < 3 || step < CORNER {
        return in_rows(buffer, area, cards);
    }
    let whole = width + step * covered;
    let left = area.x + (area.width - whole) / 2;
    for (&card, index) in cards.iter().zip(0..) {
        let place = Rect { x: left + index * step, width, ..area };
        buffer
            .set_style(place, Style::reset().patch(if card.is_some() { CARD } else { CARD_BACK }));
        paint::rows(buffer, place, shape(card, place, index == covered));
    }
    Rect { x: left, width: whole, ..area }
}

fn shape(card: Option<Card>, place: Rect, is_on_top: bool) -> Vec<Line<'static>> {
    let inside = usize::from(place.width) - 2;
    let face = match card {
        None => vec!["░".repeat(inside); usize::from(place.height) - 2],
        Some(card) if place.height < 5 => vec![format!("{:inside$}", corner(card))],
        Some(card) => {
            let (rank, pip) = (rank(card), card.suit.pip());
            let (foot, rest) = (if is_on_top { rank.as_str() } else { "" }, inside - 1);
            vec![
                format!("{rank:inside$}"),
                format!("{pip}{pip:>rest$}"),
                format!("{foot:>inside$}"),
            ]
        }
    };
    let (edge, ink) = card.map_or((PLAIN, PLAIN), |card| (CARD_EDGE, ink(card).bold()));
    let across = |left, right| text(format!("{left}{}{right}", "─".repeat(inside)), edge).into();
    let between = |row| Line::from(vec![text("│", edge), text(row, ink), text("│", edge)]);
    let top = std::iter::once(across('╭', '╮'));
    top.chain(face.into_iter().map(between)).chain([across('╰', '╯')]).collect()
}

/// Small cards, on as many rows as they need. Failing that, the ranks alone.
fn in_rows(buffer: &mut Buffer, area: Rect, cards: &[Option<Card>]) -> Rect {
    let mut lines = paint::flowed(cards.iter().map(|&card| vec![small(card)]), " ", area.width);
    if lines.len() > usize::from(area.height) {
        lines = vec![tight(cards, area.width)];
    }
    let width = (lines.iter().map(Line::width).max().unwrap_or(0) as u16).min(area.width);
    let place = Rect { x: area.x + (area.width - width) / 2, width, ..area };
    paint::rows(buffer, place, lines);
    place
}

/// A hand on one row, which drops the gaps and then the suits to fit.
pub(super) fn tight(cards: &[Option<Card>], width: u16) -> Line<'static> {
    let one_row = |gap| {
        let lines = paint::flowed(cards.iter().map(|&card| vec![small(card)]), gap, width);
        <[Line<'static>; 1]>::try_from(lines).ok().map(|[line]| line)
    };
    let bare = |card: &Option<Card>| match card {
        Some(card) => text(card.rank.to_string(), CARD.patch(ink(*card))),
        None => text("░", CARD_BACK),
    };
    one_row(" ").or_else(|| one_row("")).unwrap_or_else(|| cards.iter().map(bare).collect())
}

fn small(card: Option<Card>) -> Span<'static> {
    card.map_or_else(|| text("░░", CARD_BACK), |card| text(corner(card), CARD.patch(ink(card))))
}

fn corner(card: Card) -> String {
    format!("{}{}", rank(card), card.suit.pip())
}

fn rank(card: Card) -> String {
    if card.rank == Rank::Ten { "10".to_owned() } else { card.rank.to_string() }
}

fn ink(card: Card) -> Style {
    if card.suit.is_red() { RED_SUIT } else { PLAIN }
}
