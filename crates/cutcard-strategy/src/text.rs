//! Text as people write and save it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// A file's text, in whatever encoding it was saved, with every line ended by a line feed.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    tidy(&text)
}

/// The text without the marks that editors leave, and with every line ended by a line feed.
pub(crate) fn tidy(text: &str) -> String {
    let text = text.replace(['\0', '\u{1a}', '\u{feff}'], "");
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// A user's text, made short and harmless enough to quote in a message.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown = text.chars().take(LONGEST).map(|c| if c.is_control() { '\u{fffd}' } else { c });
    shown.chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}

/// Folds the ways that people spell one name: `Hi-Lo`, `hi lo` and `HILO`.
pub(crate) fn folded(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}
