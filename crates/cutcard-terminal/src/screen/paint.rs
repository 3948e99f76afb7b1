//! The colours, and putting text in its place. Nothing is told by colour alone.

use cutcard_core::Money;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::session::{Remark, Tone};
use crate::words;

const fn ink(index: u8) -> Style {
    Style::new().fg(Color::Indexed(index))
}

pub(super) const ROOM: Style = ink(253).bg(Color::Indexed(233));
pub(super) const FELT: Style = ink(255).bg(Color::Indexed(22));
pub(super) const RAIL: Style = ink(253).bg(Color::Indexed(235));
pub(super) const CARD: Style = ink(16).bg(Color::Indexed(231));
pub(super) const CARD_EDGE: Style = ink(248);
pub(super) const CARD_BACK: Style = ink(217).bg(Color::Indexed(88));
pub(super) const RED_SUIT: Style = ink(160);
pub(super) const PRINTING: Style = ink(108);
pub(super) const GOLD: Style = ink(221);
pub(super) const TOKEN: Style = ink(159);
pub(super) const WIN: Style = ink(120);
pub(super) const LOSS: Style = ink(217);
pub(super) const MUTED: Style = ink(246);
pub(super) const FAINT: Style = ink(243).dim();
pub(super) const PLAIN: Style = Style::new();
pub(super) const STRONG: Style = Style::new().bold();
pub(super) const CHOSEN: Style = GOLD.bold().reversed();

/// All text reaches the screen through here, as much of it is other people's.
pub(super) fn text(text: impl AsRef<str>, style: Style) -> Span<'static> {
    Span::styled(words::plain(text.as_ref()), style)
}

pub(super) fn remark(remark: &Remark, width: u16) -> Vec<Line<'static>> {
    let style = match remark.tone {
        Tone::Heading => STRONG,
        Tone::Visible => MUTED,
        Tone::News => PLAIN,
        Tone::Win => WIN,
        Tone::Loss => LOSS,
        Tone::Warning => GOLD,
    };
    wrapped(&remark.text, style, width)
}

pub(super) fn of_net(net: Money) -> Style {
    match net.cents() {
        1.. => WIN.bold(),
        0 => STRONG,
        _ => LOSS.bold(),
    }
}

/// "+15", "-10" or "push".
pub(super) fn net(net: Money) -> Span<'static> {
    match net.cents() {
        1.. => text(format!("+{}", words::brief(net)), of_net(net)),
        0 => text("push", of_net(net)),
        _ => text(words::brief(net), of_net(net)),
    }
}

/// One row of an area, which is empty if the area has no such row.
pub(super) fn row(area: Rect, index: u16) -> Rect {
    let height = u16::from(index < area.height);
    Rect { y: area.y.saturating_add(index), height, ..area }
}

/// Writes in the middle of an area's first row, or from its start what does not fit.
pub(super) fn centred(buffer: &mut Buffer, area: Rect, line: impl Into<Line<'static>>) {
    let line = line.into();
    let fits = line.width() <= usize::from(area.width);
    if fits { line.centered() } else { line }.render(area, buffer);
}

/// Writes at both ends of a row. The left end gives way.
pub(super) fn both_ends(buffer: &mut Buffer, area: Rect, left: Line<'_>, right: Line<'_>) {
    left.render(Rect { width: area.width.saturating_sub(right.width() as u16), ..area }, buffer);
    right.right_aligned().render(area, buffer);
}

pub(super) fn rows<'a>(buffer: &mut Buffer, area: Rect, lines: impl IntoIterator<Item = Line<'a>>) {
    area.rows().zip(lines).for_each(|(row, line)| line.render(row, buffer));
}

pub(super) fn wrapped(prose: &str, style: Style, width: u16) -> Vec<Line<'static>> {
    flowed(prose.split(' ').map(|word| vec![text(word, style)]), " ", width)
}

/// Lines that hold as many whole pieces as fit.
pub(super) fn flowed(
    pieces: impl IntoIterator<Item = Vec<Span<'static>>>,
    gap: &'static str,
    width: u16,
) -> Vec<Line<'static>> {
    let mut lines: Vec<Line<'static>> = Vec::new();
    for piece in pieces.into_iter().map(Line::from) {
        match lines.last_mut() {
            Some(line) if line.width() + gap.len() + piece.width() <= usize::from(width) => {
                line.push_span(gap);
                line.spans.extend(piece.spans);
            }
            _ => lines.push(piece),
        }
    }
    lines
}

/// A key, and what it does.
pub(super) fn key(key: &str, does: &str) -> Vec<Span<'static>> {
    vec![text(key, GOLD.bold()), text(format!(" {does}"), PLAIN)]
}
