//! The static site's house, as a WebAssembly module apart from the lab's, so that the table loads
//! without that. A refusal is thrown as an object like the lab's errors.

use cutcard_api::request::Request;
use cutcard_api::{Problem, parse, written};
use cutcard_solo::SoloHouse;
use cutcard_table::{Error, Hash, Hex, Millis};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = crypto, js_name = getRandomValues)]
    fn fill_at_random(bytes: &mut [u8]);
}

fn random() -> Result<Hash, Error> {
    let mut bytes = [0; 32];
    fill_at_random(&mut bytes);
    Ok(Hex(bytes))
}

fn now() -> Millis {
    Millis(js_sys::Date::now() as i64)
}

fn thrown(cause: impl Into<Problem>) -> JsValue {
    let Problem { status, error, message, faults } = cause.into();
    let json = serde_json::json!({ "status": status.as_u16(), "code": error, "message": message, "faults": faults });
    js_sys::JSON::parse(&json.to_string()).unwrap_or_else(|error| error)
}

/// The house of one player.
#[wasm_bindgen]
pub struct House(SoloHouse);

#[wasm_bindgen]
impl House {
    /// The house that is stored in these rows, given as one JSON object.
    #[wasm_bindgen(constructor)]
    pub fn new(rows: &str) -> Result<House, JsValue> {
        let rows = parse(rows.as_bytes()).map_err(thrown)?;
        SoloHouse::open(&rows, now(), random).map(House).map_err(thrown)
    }

    /// Answers a call about the player or a table.
    pub fn answer(&mut self, method: &str, target: &str, body: &[u8]) -> Result<String, JsValue> {
        self.0.answer(Request { method, target, body }, now()).map_err(thrown)
    }

    /// The rows to store before any answer is shown, as JSON. One that is `null` is to be deleted.
    #[wasm_bindgen(js_name = takeChanges)]
    pub fn take_changes(&mut self) -> String {
        written(&self.0.take_changes()).get().to_owned()
    }
}
