//! A parser's complaint in words that need no Rust.

/// What the parsers call things, the longer phrases first.
const PHRASES: &[(&str, &str)] = &[
    ("invalid type: ", "found "),
    ("invalid value: ", "found "),
    ("invalid length ", "found a list of "),
    ("unknown variant ", "unknown choice "),
    ("unit variant", "a word"),
    ("newtype variant", "an object"),
    ("unit value", "null"),
    ("floating point `", "the number `"),
    ("integer `", "the number `"),
    ("boolean `", "`"),
    ("found string ", "found the text "),
    ("found sequence", "found a list"),
    ("found map", "found an object"),
    ("expected a sequence", "expected a list"),
    ("expected a map", "expected an object"),
    ("expected a string", "expected text"),
    ("expected a borrowed string", "expected text"),
    ("expected a boolean", "expected true or false"),
    ("expected a tuple of size", "expected a list of"),
    ("expected an array of length", "expected a list of"),
    ("expected variant identifier", "expected a word"),
    ("expected string or map", "expected a word"),
    ("expected value", "expected a JSON value"),
    ("expected ident", "expected a JSON value"),
    ("EOF while parsing", "it ends in the middle of"),
    ("provided string was not `true` or `false`", "it is not true or false"),
    ("invalid digit found in string", "it is not a whole number"),
    ("cannot parse integer from empty string", "it is empty"),
    ("cannot parse float from empty string", "it is empty"),
    ("invalid float literal", "it is not a number"),
    (" to fit in target type", ""),
    ("number would be zero for non-zero type", "it must not be 0"),
    ("..=", " to "),
];

/// What each of Rust's types is to someone who writes a file.
const TYPES: &[(&str, &str)] = &[
    ("u8", "a whole number from 0 to 255"),
    ("i8", "a whole number from -128 to 127"),
    ("u16", "a whole number from 0 to 65,535"),
    ("i16", "a whole number from -32,768 to 32,767"),
    ("u32", "a whole number from 0 to 4,294,967,295"),
    ("u64", "a whole number of 0 or more"),
    ("usize", "a whole number of 0 or more"),
    ("i32", "a whole number"),
    ("i64", "a whole number"),
    ("i128", "a whole number"),
    ("f64", "a number"),
    ("struct", "an object"),
    ("internally", "an object"),
    ("enum", "a word"),
];

/// Rewrites a complaint about JSON, TOML, a query or a flag, so that it names no type of Rust's.
///
/// ```
/// let complaint = serde_json::from_str::<i16>("[]").unwrap_err();
/// assert!(cutcard_core::in_plain_words(complaint).starts_with("found a list, expected a whole number"));
/// ```
pub fn in_plain_words(complaint: impl std::fmt::Display) -> String {
    let complaint = complaint.to_string();
    let mut text = PHRASES.iter().fold(complaint, |text, (from, to)| text.replace(from, to));
    if let Some((before, after)) = text.rsplit_once("expected ") {
        // A type's name runs to the end of the line, or to its place.
        let end = after.find(" at line ").or(after.find(['\n', ';'])).unwrap_or(after.len());
        let name = after[..end].split(' ').next();
        if let Some((_, plain)) = TYPES.iter().find(|(rust, _)| Some(*rust) == name) {
            text = format!("{before}expected {plain}{}", &after[end..]);
        }
    }
    text
}
