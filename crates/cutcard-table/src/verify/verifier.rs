//! Checking an export, with no server and no database.

use serde_json::Value;

use super::export::{FORMAT, Header, Line, first_algorithm, seal_statement};
use super::links;
use super::receipts::Evidence;
use super::replay::{Effects, Replay, Seeds};
use super::report::{AuditReport, Finding, Totals, require};
use crate::fairness::ALGORITHMS;
use crate::record::{Chain, Entry, Head, PitEvent, PublicKey, Sealed, TableEvent, Tip};

/// The most records of one shoe, which are held until its seed is revealed.
const LONGEST_SHOE: usize = 1_000_000;

/// Text that cannot be judged as an export.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum NotAnExport {
    /// It is some other kind of file.
    #[error("this is not a table's export, which comes from GET /api/v1/tables/ID/export")]
    Foreign,
    /// A later release wrote it.
    #[error("this export has format {0}, and this cutcard reads format {FORMAT}")]
    Format(u64),
}

/// Checks an export a line at a time, holding one shoe in memory.
pub struct Verifier {
    evidence: Evidence,
    export: Option<Export>,
    report: AuditReport,
}

/// An export whose header has been read.
struct Export {
    key: PublicKey,
    chain: Chain,
    /// As the header has it.
    algorithm: String,
    replay: Replay,
    /// The end of the last record read.
    read: Tip,
    /// The records of a shoe whose seed is still to come.
    held: Vec<(Head, Entry<TableEvent>)>,
    is_sealed: bool,
}

impl Verifier {
    /// A verifier that also holds the export against what is known.
    pub fn new(evidence: Evidence) -> Verifier {
        Verifier { evidence, export: None, report: AuditReport::default() }
    }

    /// Takes the next line that is not blank. After a finding, the rest are ignored.
    pub fn line(&mut self, text: &str) -> Result<(), NotAnExport> {
        let outcome = match &mut self.export {
            _ if !self.report.findings.is_empty() => Ok(()),
            Some(export) => export.line(text, &mut self.report.totals),
            None => header(text)?.and_then(|header| self.begin(&header)),
        };
        self.report.findings.extend(outcome.err());
        Ok(())
    }

    /// Whether there is a finding, so that the remaining lines need not be read.
    pub fn has_found_fault(&self) -> bool {
        !self.report.findings.is_empty()
    }

    /// What was found, once there are no more lines.
    pub fn finish(mut self) -> AuditReport {
        let outcome = match &mut self.export {
            _ if !self.report.findings.is_empty() => Ok(()),
            Some(export) => export.end(&mut self.report.totals),
            None => Err(Finding::within("export", "it is empty")),
        };
        self.report.findings.extend(outcome.err());
        self.report
    }

    fn begin(&mut self, header: &Header) -> Result<(), Finding> {
        self.report.house_key = Some(header.house_key);
        self.report.totals.tables = 1;
        let receipts = self.evidence.take(header.table);
        self.export = Some(Export {
            key: self.evidence.admit_key(header.house_key)?,
            chain: Chain::Table(header.table),
            replay: Replay::new(header.table, Seeds::Public, receipts),
            algorithm: header.algorithm.clone(),
            read: Tip::START,
            held: Vec::new(),
            is_sealed: false,
        });
        Ok(())
    }
}

const HEADER_CHANGED: &str = "its first line has been changed";

/// The header, or a finding where the text is another part of an export.
fn header(text: &str) -> Result<Result<Header, Finding>, NotAnExport> {
    let value: Value = serde_json::from_str(text).map_err(|_| NotAnExport::Foreign)?;
    let fault = match value["cutcard_export"].as_u64() {
        Some(format) if format > FORMAT.into() => return Err(NotAnExport::Format(format)),
        Some(_) => match serde_json::from_value::<Header>(value) {
            Ok(header)
                if header.cutcard_export == FORMAT && ALGORITHMS.contains(&&*header.algorithm) =>
            {
                return Ok(Ok(header));
            }
            _ => HEADER_CHANGED,
        },
        None if value["signature"].is_string() => "its first line is missing",
        None => return Err(NotAnExport::Foreign),
    };
    Ok(Err(Finding::within("export", fault)))
}

impl Export {
    fn line(&mut self, text: &str, totals: &mut Totals) -> Result<(), Finding> {
        let line = serde_json::from_str(text).ok().filter(|_| !self.is_sealed);
        let Some(Line { seq, hash, signature, entry }) = line else {
            return Err(self.at_end("the line after it is damaged or does not belong"));
        };
        let head = Head { seq, hash, signature };
        let Some(entry) = entry else { return self.seal(&head) };
        let mut body = entry.get().to_owned();
        if self.read.hash_with(&body) != hash {
            body = as_the_house_writes(&body).unwrap_or(body);
        }
        let entry = links::open(self.key, self.chain, self.read, &Sealed { body, head })
            .map_err(|fault| Finding::at(self.chain, seq, fault))?;
        if first_algorithm(&entry.events).is_some_and(|algorithm| algorithm != self.algorithm) {
            return Err(Finding::within("export", HEADER_CHANGED));
        }
        self.read = head.tip();
        let mut reveals = false;
        for event in &entry.events {
            if let TableEvent::Pit(PitEvent::ShoeRetired { shoe, seed, .. }) = *event {
                self.replay.learn_seed(shoe, seed.into());
                reveals = true;
            }
        }
        self.held.push((head, entry));
        if reveals || self.held.len() == LONGEST_SHOE { self.play_held(totals) } else { Ok(()) }
    }

    fn play_held(&mut self, totals: &mut Totals) -> Result<(), Finding> {
        let effects = &mut Effects::default();
        let mut held = self.held.drain(..);
        held.try_for_each(|(head, entry)| self.replay.take(&head, &entry, effects, totals))
    }

    fn seal(&mut self, seal: &Head) -> Result<(), Finding> {
        self.is_sealed = true;
        let is_signed = self.key.signed_text(&seal_statement(self.chain, seal), &seal.signature);
        require(is_signed, "the house's key did not sign the export's last line")
            .and(require(
                seal.tip() == self.read,
                format_args!("the records after it are missing, up to {}", seal.seq),
            ))
            .map_err(|fault| self.at_end(&fault))
    }

    fn end(&mut self, totals: &mut Totals) -> Result<(), Finding> {
        if !self.is_sealed {
            return Err(self.at_end("the export is cut short after it, with no signed last line"));
        }
        self.play_held(totals)?;
        // An open table has played on since its last retired shoe, and later receipts are of that.
        if self.replay.is_closed() {
            self.replay.check_receipts_are_met().map_err(|fault| self.at_end(&fault))?;
        }
        Ok(())
    }

    fn at_end(&self, fault: &str) -> Finding {
        Finding::at(self.chain, self.read.seq, fault)
    }
}

/// The text that was hashed, if a tool has only respaced the entry or sorted its keys.
fn as_the_house_writes(body: &str) -> Option<String> {
    let written =
        serde_json::to_string(&serde_json::from_str::<Entry<TableEvent>>(body).ok()?).ok()?;
    let meaning = |text| serde_json::from_str::<Value>(text).ok();
    (meaning(&written) == meaning(body)).then_some(written.clone())
}
