//! Where everything goes. A smaller window gives up the least useful rows first.

use ratatui::layout::{Margin, Rect};

const NARROWEST: u16 = 30;

/// Beyond this, the table stays in the middle.
const WIDEST: u16 = 120;
const SEAT_ROWS: u16 = 4;

pub(super) struct Layout {
    pub(super) header: Rect,
    /// All of the cloth, on which the next four lie.
    pub(super) felt: Rect,
    pub(super) dealer: Rect,
    pub(super) printing: Rect,
    pub(super) hands: Rect,
    pub(super) totals: Rect,
    pub(super) seats: Rect,
    pub(super) remarks: Rect,
    pub(super) status: Rect,
    pub(super) actions: Rect,
    pub(super) keys: Rect,
}

impl Layout {
    /// `printed` says how many rows the cloth's printing would fill at some width.
    pub(super) fn of(window: Rect, printed: impl FnOnce(u16) -> usize) -> Option<Layout> {
        let actions = match window.width {
            ..42 => 3,
            42..76 => 2,
            _ => 1,
        };
        let mut spare =
            window.height.checked_sub(7 + actions).filter(|_| window.width >= NARROWEST)?;
        let mut afford = |rows: u16| {
            let granted = if rows <= spare { rows } else { 0 };
            spare -= granted;
            granted
        };
        let (cards, seats, remarks) = (1 + afford(4) / 2, afford(SEAT_ROWS), 1 + afford(1));
        let (printing, cards) = (afford(1), cards + afford(4) / 2);
        let more_rows = 1..printed(window.width.min(WIDEST) - 2);
        let printing = printing + more_rows.map(|_| afford(1)).sum::<u16>();
        let (remarks, top) = (remarks + afford(1), afford(1));
        let (foot, remarks) = (afford(1), remarks + afford(2));
        let gap = spare / 4;

        let sides = window.width.saturating_sub(WIDEST) / 2;
        let mut next = window.inner(Margin::new(sides + 1, 0));
        let mut take = |height| {
            let area = Rect { height, ..next };
            next.y += height;
            area
        };
        let (header, _, dealer) = (take(1), take(top + gap), take(cards));
        let (_, printing, _) = (take(gap), take(printing), take(gap));
        let (hands, totals, _) = (take(cards), take(1), take(foot + spare - 3 * gap));
        let (seats, remarks) = (take(seats), take(remarks));
        let felt = Rect { y: header.bottom(), height: seats.y - header.bottom(), ..window };
        let (status, actions, keys) = (take(1), take(actions), take(1));
        Some(Layout {
            header,
            felt,
            dealer,
            printing,
            hands,
            totals,
            seats,
            remarks,
            status,
            actions,
            keys,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_window_that_is_large_enough_is_filled_exactly() {
        for (width, height) in (30..130).flat_map(|width| (10..70).map(move |high| (width, high))) {
            let layout = Layout::of(Rect::new(0, 0, width, height), |width| usize::from(width % 5));
            assert_eq!(layout.map(|it| it.keys.bottom()), Some(height), "{width} by {height}");
        }
    }
}
