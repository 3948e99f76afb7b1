//! What the types that are written as text have in common.

/// Serialises a type through its `Display` and `FromStr`.
#[macro_export]
macro_rules! serde_as_text {
    ($type:ty $(where const $size:ident)?) => {
        impl$(<const $size: usize>)? serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de $(, const $size: usize)?> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use serde_as_text;

/// Quotes someone's input for a message: cut short, and with control characters escaped.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.chars().take(LONGEST).collect();
    let more = if start.len() < text.len() { "…" } else { "" };
    format!("{start:?}{more}")
}

/// Folds the ways that people spell one name: `Hole-Card`, `hole card` and `hole_card`.
pub(crate) fn folded(name: &str, joiner: &str) -> String {
    name.trim().to_lowercase().replace(['-', '_', ' '], joiner)
}

/// The candidate that `typed` was most likely meant to be, if any is close.
pub(crate) fn closest<'a>(
    typed: &str,
    candidates: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed: String = typed.chars().take(40).collect();
    candidates
        .map(|candidate| (strsim::jaro_winkler(&typed, candidate), candidate))
        .filter(|(likeness, _)| *likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// A value as it was typed, whether or not it came in quotes. Many programs write 6 as `6.0`.
pub(crate) fn typed(value: &serde_json::Value) -> String {
    let bare = || value.to_string().trim_end_matches(".0").to_owned();
    value.as_str().map_or_else(bare, |text| text.trim().to_owned())
}

/// The fault of a value that is not `what` it should be.
pub(crate) fn expected(what: &str, value: &serde_json::Value) -> String {
    format!("must be {what}, not {}", quoted(&typed(value)))
}

/// Yes or no, however it was typed.
pub(crate) fn flag(value: &serde_json::Value) -> Result<bool, String> {
    match typed(value).to_lowercase().as_str() {
        "true" | "yes" | "on" => Ok(true),
        "false" | "no" | "off" => Ok(false),
        _ => Err(expected("true or false", value)),
    }
}
