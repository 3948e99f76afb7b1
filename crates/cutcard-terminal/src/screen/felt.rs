//! The cloth: the dealer's hand, the shoe, and the player's own hands or stakes, drawn large.

use cutcard_core::{Money, Outcome, Rules, Settlement, Shuffle};
use cutcard_table::{HandView, SeatView, View};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::controls::Controls;
use super::layout::Layout;
use super::paint::{self, CHOSEN, FELT, GOLD, PLAIN, PRINTING, STRONG, TOKEN, text};
use super::{cards, seats};
use crate::session::{Session, open_side_bets};
use crate::{game, words};

/// The columns that a hand needs to be drawn beside others, and the most that it is given.
const NARROWEST_HAND: u16 = 18;
const WIDEST_HAND: u16 = 38;
/// With this many, a hand's label has room to say what its token is.
const ROOMY_HAND: u16 = 25;
const SHOE_WIDTH: u16 = 12;

pub(super) fn draw(buffer: &mut Buffer, layout: &Layout, session: &Session, controls: &Controls) {
    let view = session.view();
    buffer.set_style(layout.felt, FELT);
    dealer(buffer, layout.dealer, view);
    for (row, line) in layout.printing.rows().zip(printing(&view.rules, layout.printing.width)) {
        paint::centred(buffer, row, line);
    }
    let hands = featured(session, layout.hands.width);
    if hands.is_empty() {
        return stakes(buffer, layout, session, controls);
    }
    let names_seats = session.own_seats().count() != 1;
    for (&(sitter, index), place) in hands.iter().zip(columns(layout.hands, hands.len())) {
        let held: Vec<_> = sitter.hands[index].cards.iter().copied().map(Some).collect();
        if held.is_empty() {
            continue;
        }
        cards::fan(buffer, place, &held);
        let is_named = names_seats || sitter.player_id != session.me.id;
        let label = label(view, sitter, index, is_named, place.width);
        paint::centred(buffer, Rect { y: layout.totals.y, height: 1, ..place }, label);
    }
}

fn columns(area: Rect, count: usize) -> Vec<Rect> {
    let widths = vec![Constraint::Length(WIDEST_HAND.min(area.width / count.max(1) as u16)); count];
    let places = ratatui::layout::Layout::horizontal(widths).flex(Flex::Center).split(area);
    places.iter().map(|place| Rect { width: place.width.saturating_sub(1), ..*place }).collect()
}

fn dealer(buffer: &mut Buffer, area: Rect, view: &View) {
    let side = if area.width >= 60 { SHOE_WIDTH + 4 } else { 7 };
    let middle = Rect { x: area.x + side, width: area.width - 2 * side, ..area };
    let centre = paint::row(area, area.height / 2);
    if side > SHOE_WIDTH {
        shoe(buffer, Rect { x: area.right() - SHOE_WIDTH, width: SHOE_WIDTH, ..area }, view);
    }
    if view.dealer.cards.is_empty() {
        return paint::centred(buffer, centre, text("D E A L E R", PRINTING));
    }
    let hand = cards::fan(buffer, middle, &view.dealer.cards);
    let before = Rect { width: hand.x - area.x - 1, ..centre };
    Line::from(text("Dealer", PRINTING)).right_aligned().render(before, buffer);
    let after = Rect { x: hand.right() + 1, width: area.right() - hand.right() - 1, ..centre };
    text(words::dealer_total(view), STRONG).render(after, buffer);
}

/// What is left of the shoe, with the cut card in its place.
fn shoe(buffer: &mut Buffer, area: Rect, view: &View) {
    let (shoe, cards) = (&view.shoe, view.rules.cards().max(1));
    let column = |count: usize| count * usize::from(SHOE_WIDTH) / cards;
    let has_cut = view.rules.shuffle != Shuffle::Continuous;
    let bar = (0..usize::from(SHOE_WIDTH)).map(|at| match at {
        _ if has_cut && at == column(shoe.cut) => text("┃", GOLD),
        _ if at < column(shoe.dealt) => text("·", PRINTING),
        _ => text("▌", PRINTING),
    });
    let count = Line::from(text(format!("{} cards", shoe.remaining), PRINTING)).right_aligned();
    paint::rows(
        buffer,
        Rect { height: area.height - area.height / 2, ..area },
        [count, bar.collect()],
    );
}

pub(super) fn printing(rules: &Rules, width: u16) -> Vec<Line<'static>> {
    let parts = game::printed(rules).into_iter().map(|part| vec![text(part, PRINTING.italic())]);
    paint::flowed(parts, "    ", width)
}

/// The player's hands, or else those being played. If not all fit, those around the active one.
fn featured(session: &Session, width: u16) -> Vec<(&SeatView, usize)> {
    let view = session.view();
    let mut sitters: Vec<_> = session.own_seats().filter(|own| !own.hands.is_empty()).collect();
    if sitters.is_empty() {
        let asked = view.prompts.first().map(|prompt| prompt.seat);
        sitters.extend(view.seats.iter().find(|sitter| Some(sitter.seat) == asked));
    }
    let hands = sitters.into_iter().flat_map(|it| (0..it.hands.len()).map(move |hand| (it, hand)));
    let (hands, room) = (Vec::from_iter(hands), usize::from(width / NARROWEST_HAND).max(1));
    let active = hands.iter().position(|&(sitter, hand)| seats::asked(view, sitter) == Some(hand));
    let skipped = active.map_or(0, |active| (active + 1).saturating_sub(room));
    hands.into_iter().skip(skipped).take(room).collect()
}

fn label(
    view: &View,
    sitter: &SeatView,
    index: usize,
    is_named: bool,
    width: u16,
) -> Line<'static> {
    let hand = &sitter.hands[index];
    let total = match words::hand_total(hand) {
        total if seats::asked(view, sitter) == Some(index) => text(format!(" ▶ {total} "), CHOSEN),
        total => text(total, STRONG),
    };
    let is_its = |bet: &&Settlement| usize::from(bet.hand) == index && bet.bet.is_main();
    let results = Vec::from_iter(sitter.results.iter().filter(is_its));
    let net: Money = results.iter().map(|bet| bet.net()).sum();
    let money = match results.first() {
        None => stakes_on(hand, sitter.wager.unwrap_or_default().ante, width),
        Some(bet) if net.is_zero() && bet.outcome == Outcome::Lost => vec![text("no loss", STRONG)],
        Some(_) => vec![paint::net(net)],
    };
    let seat = is_named.then(|| text(format!("seat {}", sitter.seat), PRINTING));
    let insured = (index == 0 && !sitter.insurance.is_zero())
        .then(|| text(format!("insured {}", words::brief(sitter.insurance)), PRINTING));
    let side_bets = open_side_bets(sitter).filter(|_| index == 0).filter_map(|(bet, stake)| {
        let mark = &view.rules.side_bets.get(&bet)?.mark;
        Some(text(format!("{mark} ◉ {}", words::brief(stake)), GOLD))
    });
    let parts = [total].into_iter().chain(seat).chain(money).chain(insured).chain(side_bets);
    paint::flowed(parts.map(|part| vec![part]), "  ", width).into_iter().next().unwrap_or_default()
}

/// The player's chips on a hand, and the house's tokens.
fn stakes_on(hand: &HandView, ante: Money, width: u16) -> Vec<Span<'static>> {
    let chips = (!hand.bet.is_zero()).then(|| text(format!("◉ {}", words::brief(hand.bet)), GOLD));
    let free: Money = hand.free.iter().map(|_| ante).sum();
    let word = if width >= ROOMY_HAND || chips.is_none() { "free " } else { "" };
    let tokens = (!free.is_zero()).then(|| text(format!("◇ {word}{}", words::brief(free)), TOKEN));
    chips.into_iter().chain(tokens).collect()
}

/// A betting box for each of the player's seats, while the cloth is clear.
fn stakes(buffer: &mut Buffer, layout: &Layout, session: &Session, controls: &Controls) {
    let own: Vec<_> = session.own_seats().collect();
    for (sitter, place) in own.iter().zip(columns(layout.hands, own.len())) {
        let stake = words::brief(session.plan(sitter.seat).ante);
        let is_chosen = controls.field(session).is_some_and(|(seat, _)| seat == sitter.seat);
        let style = if is_chosen { GOLD.bold() } else { PLAIN };
        let rows = ["╭───────╮".to_owned(), format!("│{stake:^7}│"), "╰───────╯".to_owned()];
        let (skipped, top) = if place.height < 3 { (1, 0) } else { (0, (place.height - 3) / 2) };
        for (row, index) in rows.into_iter().skip(skipped).zip(top..) {
            paint::centred(buffer, paint::row(place, index), text(row, style));
        }
        let name = text(format!("seat {}", sitter.seat), PRINTING);
        paint::centred(buffer, paint::row(place, top + 3), name);
    }
}
