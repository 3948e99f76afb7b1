//! The flags of a check, which bring what is known from outside the house.

use std::path::PathBuf;

use clap::Args;
use cutcard_table::Hash;
use cutcard_table::verify::Evidence;

use crate::failure::Failure;
use crate::input;

#[derive(Args)]
#[command(about = None, long_about = None)]
pub(super) struct CheckFlags {
    /// The house's public key, as you noted it earlier from GET /api/v1/house
    #[arg(long, value_name = "HEX", value_parser = |text: &str| text.trim().parse::<Hash>())]
    house_key: Option<Hash>,
    /// A player's receipts, as the table page saves them; may be repeated
    #[arg(long, value_name = "FILE")]
    receipts: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub(super) json: bool,
}

impl CheckFlags {
    pub(super) fn evidence(&self) -> Result<Evidence, Failure> {
        let mut evidence = self.house_key.map(Evidence::with_key).unwrap_or_default();
        for path in &self.receipts {
            let receipts = serde_json::from_str(&input::text(path)?).map_err(|cause| {
                Failure::input_at(
                    input::name(path),
                    format_args!("not a file of receipts: {}", cutcard_core::in_plain_words(cause)),
                )
            })?;
            evidence.add(receipts).map_err(|cause| Failure::input_at(input::name(path), cause))?;
        }
        Ok(evidence)
    }

    pub(super) fn pin_the_key(&self) -> bool {
        self.house_key.is_some() || !self.receipts.is_empty()
    }
}
