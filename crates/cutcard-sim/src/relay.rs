//! A job shared among workers that have no memory in common, and that hear no message while they
//! work, as in a browser.
//!
//! Every worker runs the same job from its start, and its [monitor](Monitor) gives it a part:
//!
//! - One follows a [`Lead`]. It plays no piece. It gathers those that have come in, and breaks off
//!   at the first that has not. Run again, it goes on from there.
//! - The others each [run an errand](Errand::run): they play some of the pieces, and break off.
//!
//! A job that breaks off gives [`SimError::Cancelled`]. Only its last spread of pieces may stand
//! alone; each earlier one is inside [`agreed`], so that a later run can pass it by.

use std::any::Any;
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use crate::{Monitor, SimError};

/// What the job has worked out before the pieces now in hand, by name.
pub type Notes = BTreeMap<String, Box<RawValue>>;

/// One piece's result.
#[derive(Debug, Serialize, Deserialize)]
pub struct Played {
    /// How many notes there were, which tells one spread of pieces from the next.
    stage: usize,
    number: usize,
    /// None if the piece failed. The lead then plays it, to meet the error itself.
    output: Option<Box<RawValue>>,
}

/// One worker's part.
#[derive(Debug, Default)]
pub(crate) struct Relay {
    part: Mutex<Part>,
    /// Hears of an errand's progress.
    pub(crate) advance: Option<fn(u64)>,
}

#[derive(Debug, Default)]
struct Part {
    notes: Notes,
    /// The pieces to play, unless this is the lead.
    errand: Option<Range<usize>>,
    /// The pieces that have been played and not gathered, by number.
    played: BTreeMap<usize, Played>,
    /// Where the lead broke off.
    bookmark: Option<Bookmark>,
}

#[derive(Debug)]
struct Bookmark {
    due: usize,
    gathered: Box<dyn Any + Send>,
    expected: u64,
}

/// The part of the worker that gathers the pieces, and so has the answer.
#[derive(Debug, Default)]
pub struct Lead(Arc<Relay>);

impl Lead {
    /// The monitor for one more run of the job. It knows the steps expected; errands count those done.
    pub fn monitor(&self) -> Monitor {
        Monitor::relayed(Arc::clone(&self.0))
    }

    /// Takes in pieces, in any order. Those that an earlier stage turned out not to need are dropped.
    pub fn receive(&self, pieces: impl IntoIterator<Item = Played>) {
        let mut part = self.0.part();
        let stage = part.notes.len();
        let wanted = pieces.into_iter().filter(|piece| piece.stage == stage);
        part.played.extend(wanted.map(|piece| (piece.number, piece)));
    }

    /// If the last run broke off, the notes that errands need. With new notes, the pieces are
    /// numbered from 0 again.
    pub fn waiting(&self) -> Option<Notes> {
        let part = self.0.part();
        part.bookmark.as_ref().map(|_| part.notes.clone())
    }
}

/// Some pieces for one worker to play.
#[derive(Debug)]
pub struct Errand {
    /// From [`Lead::waiting`].
    pub notes: Notes,
    /// Their numbers.
    pub pieces: Range<usize>,
    /// Is told of each few steps done, since one piece can take many seconds.
    pub advance: fn(u64),
}

impl Errand {
    /// Runs `job` as far as these pieces, and gives as many of them as the job has.
    pub fn run(self, job: impl FnOnce(&Monitor)) -> Vec<Played> {
        let part = Part { notes: self.notes, errand: Some(self.pieces), ..Part::default() };
        let relay = Arc::new(Relay { part: Mutex::new(part), advance: Some(self.advance) });
        job(&Monitor::relayed(Arc::clone(&relay)));
        std::mem::take(&mut relay.part().played).into_values().collect()
    }
}

impl Relay {
    fn part(&self) -> MutexGuard<'_, Part> {
        self.part.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn is_errand(&self) -> bool {
        self.part().errand.is_some()
    }

    /// This worker's part of [`in_order`](crate::workers::in_order).
    pub(crate) fn in_order<Job, Output: Serialize + DeserializeOwned, T: Any + Send>(
        &self,
        monitor: &Monitor,
        jobs: impl Iterator<Item = Job>,
        work: &dyn Fn(Job) -> Result<Output, SimError>,
        mut gathered: T,
        gather: &mut dyn FnMut(&mut T, Output) -> ControlFlow<()>,
    ) -> Result<T, SimError> {
        let (mut part, jobs) = (self.part(), jobs.enumerate());
        if let Some(pieces) = part.errand.clone() {
            for (number, job) in jobs.take(pieces.end).skip(pieces.start) {
                let output = work(job).ok().and_then(|output| to_raw_value(&output).ok());
                let stage = part.notes.len();
                part.played.insert(number, Played { stage, number, output });
            }
            return Err(SimError::Cancelled);
        }

        let mut first = 0;
        if let Some(Bookmark { due, gathered: earlier, expected }) = part.bookmark.take()
            && let Ok(earlier) = earlier.downcast()
        {
            (first, gathered) = (due, *earlier);
            monitor.expect(expected);
        }
        for (due, job) in jobs.skip(first) {
            let Some(Played { output, .. }) = part.played.remove(&due) else {
                let (gathered, (_, expected)) = (Box::new(gathered), monitor.progress());
                part.bookmark = Some(Bookmark { due, gathered, expected });
                return Err(SimError::Cancelled);
            };
            let output = output.and_then(|output| serde_json::from_str(output.get()).ok());
            if gather(&mut gathered, output.map_or_else(|| work(job), Ok)?).is_break() {
                break;
            }
        }
        Ok(gathered)
    }
}

/// Works out something that the rest of the job builds on. In a relay the lead notes it, and no
/// later run works it out again.
pub(crate) fn agreed<T: Serialize + DeserializeOwned>(
    monitor: &Monitor,
    name: &str,
    work: impl FnOnce() -> Result<T, SimError>,
) -> Result<T, SimError> {
    let Some(relay) = monitor.relay() else { return work() };
    let broken = |cause: serde_json::Error| SimError::Thread(cause.to_string());
    if let Some(note) = relay.part().notes.get(name) {
        return serde_json::from_str(note.get()).map_err(broken);
    }
    let value = work()?;
    let mut part = relay.part();
    part.notes.insert(name.into(), to_raw_value(&value).map_err(broken)?);
    (part.played, part.bookmark) = Default::default();
    Ok(value)
}
