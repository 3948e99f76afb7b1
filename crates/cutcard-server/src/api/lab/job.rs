//! A long job, which reports on itself in one response and stops when that is dropped.

use std::convert::Infallible;
use std::pin::pin;
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::response::{IntoResponse, Response};
use cutcard_sim::Monitor;
use cutcard_table::{Error, ErrorKind};
use serde::Serialize;
use tokio::sync::watch;
use tokio::time::timeout;
use utoipa::ToSchema;

use super::{Visit, simulation_threads};
use crate::problem::Problem;
use crate::work::Place;

/// How long a job may run. It then answers with what it has.
const LONGEST_JOB: Duration = Duration::from_secs(60);
/// How often a job reports.
const BEAT: Duration = Duration::from_millis(200);

/// One line of a job's response. The last is `done` or `failed`.
#[derive(Serialize, ToSchema)]
#[serde(tag = "state", rename_all = "snake_case")]
pub(super) enum JobUpdate<T> {
    /// Waiting for so many jobs to end.
    Queued { ahead: usize },
    /// Working, with `progress` from 0 to 1. Some jobs give their answer so far.
    Running { progress: f64, answer: Option<T> },
    /// Finished, or out of time.
    Done { answer: T },
    /// There is no answer.
    Failed { problem: Problem },
}

/// What running work is given.
pub(super) struct Job<T> {
    pub(super) monitor: Monitor,
    so_far: watch::Sender<Option<T>>,
}

impl<T> Job<T> {
    /// Shows the answer as it stands.
    pub(super) fn show(&self, answer: Option<T>) {
        self.so_far.send_replace(answer);
    }
}

/// Only the latest line is kept, so a slow reader misses some and holds nothing up.
struct Lines(watch::Sender<String>);

impl Lines {
    fn tell<T: Serialize>(&self, update: &JobUpdate<T>) {
        self.0.send_replace(serde_json::to_string(update).unwrap_or_default() + "\n");
    }

    fn response(&self) -> Response {
        let lines = futures_util::stream::unfold(self.0.subscribe(), async |mut lines| {
            lines.changed().await.ok()?;
            let line = lines.borrow_and_update().clone();
            Some((Ok::<_, Infallible>(line), lines))
        });
        // Left to itself, nginx would hold the lines back until the end.
        let headers = [("content-type", "application/x-ndjson"), ("x-accel-buffering", "no")];
        (headers, Body::from_stream(lines)).into_response()
    }
}

impl Visit {
    /// Queues the work, and answers with a [`JobUpdate`] on each line.
    pub(super) fn start<T: Serialize + Clone + Send + Sync + 'static>(
        self,
        work: impl FnOnce(&Job<T>) -> Result<T, Problem> + Send + 'static,
    ) -> Result<Response, Problem> {
        let Visit { app, client } = self;
        let place = app.queues.simulations.join(client)?;
        let lines = Lines(watch::Sender::default());
        let response = lines.response();
        tokio::spawn(async move {
            let monitor = Monitor::with_threads(simulation_threads());
            let outcome = tokio::select! {
                outcome = follow(place, &monitor, work, &lines) => outcome,
                () = lines.0.closed() => return monitor.cancel(),
                () = app.stopped() => {
                    monitor.cancel();
                    Err(Error::new(ErrorKind::Unavailable, "stopping", "the server is stopping").into())
                }
            };
            lines.tell(&match outcome {
                Ok(answer) => JobUpdate::Done { answer },
                Err(problem) => JobUpdate::Failed { problem },
            });
        });
        Ok(response)
    }
}

/// Sees the work through the queue and to its end, reporting on each beat.
async fn follow<T: Serialize + Clone + Send + Sync + 'static>(
    place: Place,
    monitor: &Monitor,
    work: impl FnOnce(&Job<T>) -> Result<T, Problem> + Send + 'static,
    lines: &Lines,
) -> Result<T, Problem> {
    while let ahead @ 1.. = place.jobs_ahead() {
        lines.tell(&JobUpdate::<T>::Queued { ahead });
        let _ = timeout(BEAT, place.turn()).await;
    }
    let (sender, so_far) = watch::channel(None);
    let job = Job { monitor: monitor.clone(), so_far: sender };
    let (mut running, began) = (pin!(place.run(move || work(&job))), Instant::now());
    loop {
        let (done, total) = monitor.progress();
        let answer = so_far.borrow().clone();
        lines.tell(&JobUpdate::Running { progress: done as f64 / total.max(1) as f64, answer });
        match timeout(BEAT, &mut running).await {
            Ok(outcome) => return outcome,
            Err(_) if began.elapsed() >= LONGEST_JOB => monitor.cancel(),
            Err(_) => {}
        }
    }
}
