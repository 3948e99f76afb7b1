//! The progress bar, and Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use cutcard_lab::{LabError, Monitor, Prepare};
use indicatif::{ProgressBar, ProgressStyle};

use super::flags::ThreadsFlag;
use crate::output;

/// The status by which shells know that a command was interrupted.
const INTERRUPTED: i32 = 130;

/// Asks the command's one long question, and first passes on what the lab has to say of it.
pub(super) fn ask<Q: Prepare>(
    question: Q,
    threads: &ThreadsFlag,
    steps: &str,
) -> Result<Q::Answer, LabError> {
    let job = question.prepare(&threads.monitor())?;
    job.warnings.iter().for_each(|warning| output::note(format_args!("warning: {warning}")));
    if let Some(reason) = &job.slow_because {
        output::note(format_args!("note: this takes the slower table engine: {reason}"));
    }
    show(&threads.monitor(), steps, |monitor| job.run(monitor, &mut drop))
}

/// The first Ctrl-C stops the job with what it has; the second, at once.
fn show<T>(monitor: &Monitor, steps: &str, job: impl FnOnce(&Monitor) -> T) -> T {
    let interrupted = monitor.clone();
    // Without a handler Ctrl-C still ends the command, only with nothing printed.
    let _ = ctrlc::set_handler(move || {
        if interrupted.is_cancelled() {
            std::process::exit(INTERRUPTED);
        }
        interrupted.cancel();
    });
    let template = format!("{{wide_bar}} {{percent:>3}}%  {{human_pos}} {steps}, {{eta}} left");
    let style = ProgressStyle::with_template(&template);
    let bar = ProgressBar::no_length().with_style(style.unwrap_or(ProgressStyle::default_bar()));
    thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(200))
                == Err(RecvTimeoutError::Timeout)
            {
                let (done, total) = monitor.progress();
                bar.set_length(total);
                bar.set_position(done);
            }
            bar.finish_and_clear();
        });
        job(monitor)
    })
}
