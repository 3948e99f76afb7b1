//! A worker's part in a long job, for `pool.js`. [`cutcard_sim::relay`] explains the parts.

use std::cell::RefCell;

use cutcard_api::{Problem, parse, written};
use cutcard_lab::Monitor;
use cutcard_sim::relay::{self, Errand, Played};
use js_sys::Function;
use serde::Serialize;
use serde_json::value::RawValue;
use wasm_bindgen::prelude::*;

use crate::failure::Failure;
use crate::questions::job;

/// Gathers a job's pieces into its answer.
#[wasm_bindgen]
pub struct Lead {
    name: String,
    question: String,
    lead: relay::Lead,
}

/// How a job stands.
#[derive(Default, Serialize)]
struct Step {
    /// Set once the question is known to be sound, and the players are seated.
    start: Option<Start>,
    /// The last answer so far, if the new pieces gave one.
    answer: Option<Box<RawValue>>,
    /// What errands need, as text. Without it the job is over.
    notes: Option<String>,
    /// The steps that the errands are expected to take in all.
    expected: u64,
}

#[derive(Serialize)]
struct Start {
    warnings: Vec<String>,
    slow_because: Option<String>,
}

#[wasm_bindgen]
impl Lead {
    /// Does no work yet.
    #[wasm_bindgen(constructor)]
    pub fn new(name: String, question: String) -> Lead {
        Lead { name, question, lead: relay::Lead::default() }
    }

    /// Takes in a list of what errands have returned, and says how the job then stands.
    pub fn step(&self, played: &str) -> Result<String, Failure> {
        self.lead.receive(parse::<Vec<Vec<Played>>>(played.as_bytes())?.into_iter().flatten());
        let (monitor, mut step) = (self.lead.monitor(), Step::default());
        let outcome = self.run(&monitor, &mut step);
        match self.lead.waiting() {
            Some(notes) => step.notes = Some(written(&notes).get().into()),
            None => step.answer = Some(outcome?),
        }
        (_, step.expected) = monitor.progress();
        Ok(written(&step).get().into())
    }

    fn run(&self, monitor: &Monitor, step: &mut Step) -> Result<Box<RawValue>, Problem> {
        let job = job(&self.name, &self.question, monitor)?;
        let (warnings, slow_because) = (job.warnings.clone(), job.slow_because.clone());
        step.start = Some(Start { warnings, slow_because });
        Ok(job.run(monitor, &mut |answer| step.answer = Some(answer))?)
    }
}

thread_local!(static ADVANCE: RefCell<Option<Function>> = const { RefCell::new(None) });

/// Plays `count` of a job's pieces, and tells `advance` of each few steps. It returns a list for
/// [`Lead::step`], which is empty if the job has no such pieces.
#[wasm_bindgen]
pub fn errand(
    name: &str,
    question: &str,
    notes: &str,
    first: usize,
    count: usize,
    #[wasm_bindgen(unchecked_param_type = "(steps: number) => void")] advance: Function,
) -> Result<String, Failure> {
    ADVANCE.set(Some(advance));
    let advance = |steps: u64| {
        let tell = |it: &Function| it.call1(&JsValue::NULL, &(steps as f64).into());
        ADVANCE.with_borrow(|advance| drop(advance.as_ref().map(tell)));
    };
    let (notes, pieces) = (parse(notes.as_bytes())?, first..first.saturating_add(count));
    let played = Errand { notes, pieces, advance }.run(|monitor| {
        // The job breaks off after these pieces, and any fault in it is for the lead to report.
        let _ = job(name, question, monitor).map(|job| job.run(monitor, &mut drop));
    });
    Ok(written(&played).get().into())
}
