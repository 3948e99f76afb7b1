//! Writes the JavaScript around the WebAssembly module, for `scripts/wasm`.
//!
//! It stands in for the `wasm-bindgen` command, whose version must be exactly the library's. Here
//! `Cargo.lock` sees to that.

use std::env;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [module, folder] = &env::args_os().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: cutcard-bindgen MODULE FOLDER".into());
    };
    // A profiler needs the functions' names, which would add a fifth to the download.
    let keep_names = env::var_os("CUTCARD_WASM_NAMES").is_some();
    Ok(Bindgen::new()
        .input_path(module)
        .out_name("cutcard")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(!keep_names)
        .remove_producers_section(true)
        .generate(folder)?)
}
