//! QR codes.

use qrcode::{Color, QrCode};

/// The light margin that the standard asks for, in modules.
const MARGIN: usize = 4;

/// The rows of a text's QR code with its margin, where `true` is dark. There is none for a text
/// that is too long.
pub fn qr_code(text: &str) -> Option<Vec<Vec<bool>>> {
    let code = QrCode::new(text).ok()?;
    let side = code.width() + 2 * MARGIN;
    let inside = |place: usize| place.checked_sub(MARGIN).filter(|&place| place < code.width());
    let is_dark = |x, y| inside(x).zip(inside(y)).is_some_and(|at| code[at] == Color::Dark);
    Some((0..side).map(|y| (0..side).map(|x| is_dark(x, y)).collect()).collect())
}
