//! Printing what a check found.

use cutcard_table::verify::{AuditReport, Totals};
use serde::Serialize;

use super::evidence::CheckFlags;
use crate::failure::Failure;
use crate::output;

#[derive(Serialize)]
struct Verdict<'a> {
    ok: bool,
    #[serde(flatten)]
    report: &'a AuditReport,
}

pub(super) fn print(
    report: &AuditReport,
    all_is_well: &str,
    flags: &CheckFlags,
) -> Result<(), Failure> {
    let ok = report.findings.is_empty();
    let printed = match (flags.json, ok) {
        (true, _) => output::json(&Verdict { ok, report }),
        (false, true) => print_summary(report, all_is_well, flags),
        (false, false) => Ok(()),
    };
    // A closed pipe must not turn a failed check into a success.
    if ok {
        return printed;
    }
    let findings: Vec<String> = report.findings.iter().map(ToString::to_string).collect();
    Err(Failure::Fault(findings.join("\nerror: ")))
}

fn print_summary(report: &AuditReport, headline: &str, flags: &CheckFlags) -> Result<(), Failure> {
    output::line(format_args!("{headline}\n"))?;
    let totals: Totals = report.totals;
    for (what, count) in [
        ("Tables", totals.tables),
        ("Rooms, with their standings", totals.rooms),
        ("Signed records", totals.records),
        ("Events", totals.events),
        ("Shoes", totals.shoes),
        ("  with no player's seed", totals.unseeded_shoes),
        ("  shuffled early by the pit boss", totals.early_shuffles),
        ("Rounds", totals.rounds),
        ("  called off", totals.voided_rounds),
        ("Restarts of a table", totals.restarts),
        ("Cards", totals.cards),
        ("Transfers of money", totals.transfers),
        ("Receipts that agree", totals.receipts),
    ] {
        output::line(format_args!("{what:<34}{count:>12}"))?;
    }
    if let count @ 1.. = totals.older_engine_commands {
        output::line(format_args!(
            "\nAn older cutcard played {count} commands differently. Their cards and chips were \
             checked, but not that they keep to the rules."
        ))?;
    }
    if let Some(key) = report.house_key {
        output::line(format_args!("\nSigned with the key {key}"))?;
    }
    if flags.pin_the_key() {
        return Ok(());
    }
    output::line("That key was taken on trust; pin it with --house-key or --receipts.")
}
