//! What is laid over the table: the help, the history, the standings and the list of tables.

use cutcard_table::Listing;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};

use super::controls::{Controls, Sheet};
use super::paint::{self, CHOSEN, GOLD, MUTED, PLAIN, RAIL, STRONG, text};
use crate::session::Session;
use crate::{game, words};

const WIDEST: u16 = 80;
const KEYS: [(&str, &str); 16] = [
    ("Enter", "deal"),
    ("H S", "hit, stand"),
    ("0-9 ↑↓", "set a bet; 0 sits out"),
    ("D P R", "double, split, surrender"),
    ("←→ Tab", "side bets, other seats"),
    ("Y N", "take or decline an offer"),
    ("X", "take back your bet"),
    ("0-9", "before D or Y: stake less"),
    ("A L", "add or leave a seat"),
    ("C", "ask the coach"),
    ("T", "tables, or standings"),
    ("Space", "skip the dealing"),
    ("U", "top up when short"),
    ("M", "history"),
    ("Q", "quit"),
    ("Z", "mute reactions"),
];

pub(super) fn draw(buffer: &mut Buffer, session: &Session, controls: &Controls) {
    let Some(sheet) = &controls.sheet else { return };
    let window = buffer.area;
    let (width, most) = (WIDEST.min(window.width), usize::from(window.height) - 2);
    let (title, hint, lines) = match sheet {
        Sheet::Help(top) => {
            let mut lines = help(session, width - 4);
            let hidden = lines.len().saturating_sub(most);
            top.set(top.get().min(hidden));
            let hint = if hidden > 0 { "↑↓ more, Esc closes" } else { "any key closes" };
            ("Help", hint, lines.split_off(top.get()))
        }
        Sheet::History => ("History", "any key closes", history(controls, width - 4, most)),
        Sheet::Standings(lines) => {
            let lines = lines.iter().map(|line| text(line, PLAIN).into());
            ("Standings", "any key closes", lines.collect())
        }
        Sheet::Tables { tables, chosen } => {
            ("Tables", "↑↓ Enter Esc", lobby(tables, *chosen, most))
        }
    };
    let height = lines.len().min(most) as u16 + 2;
    let place: Rect = window.centered(Constraint::Length(width), Constraint::Length(height));
    let frame = Block::bordered()
        .border_type(BorderType::Rounded)
        .padding(Padding::horizontal(1))
        .style(RAIL)
        .border_style(MUTED)
        .title(text(format!(" {title} "), GOLD.bold()))
        .title_bottom(Line::from(text(format!(" {hint} "), MUTED)).right_aligned());
    let inside = frame.inner(place);
    Clear.render(place, buffer);
    frame.render(place, buffer);
    paint::rows(buffer, inside, lines);
}

fn help(session: &Session, width: u16) -> Vec<Line<'static>> {
    const AIM: &str = "Get nearer to 21 than the dealer without going over. Pictures count 10, \
        and an ace 1 or 11. A faint move is not open to you: its key says why.";
    let keys = KEYS.map(|(key, does)| {
        vec![text(format!("{key:7}"), GOLD.bold()), text(format!("{does:26}"), PLAIN)]
    });
    let mut lines = paint::flowed(keys, "  ", width);
    lines.push(Line::default());
    lines.extend(paint::wrapped(AIM, PLAIN, width));
    lines.push(Line::default());
    let rules = game::explained(&session.view().rules);
    lines.extend(rules.iter().flat_map(|rule| paint::wrapped(rule, MUTED, width)));
    lines
}

fn history(controls: &Controls, width: u16, most: usize) -> Vec<Line<'static>> {
    let mut lines: Vec<_> =
        controls.remarks.iter().flat_map(|it| paint::remark(it, width)).collect();
    lines.split_off(lines.len().saturating_sub(most))
}

/// Two rows for each table, scrolled to the chosen one.
fn lobby(tables: &[Listing], chosen: usize, most: usize) -> Vec<Line<'static>> {
    let rows = |(index, table): (usize, &Listing)| {
        let (mark, style) = if index == chosen { ("▶", CHOSEN) } else { (" ", STRONG) };
        let about = format!("  {}, {}", words::limits(&table.rules), words::room(table));
        let name = vec![text(format!("{mark} {} ", table.name), style), text(about, PLAIN)];
        [Line::from(name), text(format!("  {}", table.rules), MUTED).into()]
    };
    let skipped = (chosen + 1).saturating_sub(most / 2);
    tables.iter().enumerate().skip(skipped).take(most / 2).flat_map(rows).collect()
}
