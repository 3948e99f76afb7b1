//! How the analyser's figures are written for people.

use std::fmt::Display;

use cutcard_strategy::value_symbol;

/// A share, or a number of antes, in per cent.
pub(super) fn percent(share: f64) -> String {
    format!("{:.4}%", rounded(share))
}

/// The same for a gain or a loss, which keeps its sign.
pub(super) fn signed_percent(share: f64) -> String {
    format!("{:+.4}%", rounded(share))
}

/// Adding zero drops the sign of a loss too small to show.
fn rounded(share: f64) -> f64 {
    (share * 1e6).round() / 1e4 + 0.0
}

/// Who has the edge, and how much.
pub(super) fn edge(ev: f64) -> String {
    format!("{} edge {}", if ev > 0.0 { "player" } else { "house" }, percent(ev.abs()))
}

/// A cell of a chart: `hard 16 v T`.
pub(super) fn cell(row: impl Display, upcard: u8) -> String {
    format!("{row} v {}", value_symbol(upcard))
}
