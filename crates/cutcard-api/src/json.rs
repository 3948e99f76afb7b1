//! Reading a request's JSON, and writing an answer's.

use cutcard_core::in_plain_words;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Deserializer;
use serde_json::value::{RawValue, to_raw_value};

use crate::problem::Problem;

/// Reads JSON, and names the field that is wrong.
pub fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, Problem> {
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    serde_json::from_slice(json).map_err(|error| {
        // Keeping track of the field costs time, so that is left for a second reading.
        let placed = serde_path_to_error::deserialize::<_, T>(&mut Deserializer::from_slice(json));
        refusal(&error, placed.err().map(|placed| placed.to_string()))
    })
}

fn refusal(error: &serde_json::Error, placed: Option<String>) -> Problem {
    let text = placed.unwrap_or_else(|| error.to_string());
    // A wrong value is placed by its field, and a form shows the message as it is.
    let cause = text.rsplit_once(" at line ").filter(|_| error.is_data()).map_or(&*text, |it| it.0);
    Problem::invalid(format_args!("{:.400}", in_plain_words(cause)))
}

/// Reads a body. One that is empty or `null` reads as `{}`.
pub fn parse_body<T: DeserializeOwned>(body: &[u8]) -> Result<T, Problem> {
    parse(if matches!(body.trim_ascii(), b"" | b"null") { b"{}" } else { body })
}

/// An answer as JSON.
pub fn written(answer: &impl Serialize) -> Box<RawValue> {
    to_raw_value(answer).expect("an answer holds nothing that JSON cannot")
}
