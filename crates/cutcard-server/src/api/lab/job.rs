//! Asking the lab. A long job reports on itself in one response, and stops when that is dropped.

use std::convert::Infallible;
use std::pin::pin;
use std::thread::available_parallelism;
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use cutcard_api::lab::{JobRequest, WrittenJob};
use cutcard_lab::{Ask, LabError, Monitor};
use cutcard_table::{Error, ErrorKind};
use serde::Serialize;
use serde_json::value::RawValue;
use tokio::sync::watch;
use tokio::time::timeout;
use utoipa::ToSchema;

use crate::app::App;
use crate::guard::Client;
use crate::problem::{Problem, Reply};
use crate::work::Place;

/// Simulations leave one core to the tables and one to the analyser, where there are that many.
const CORES_LEFT: usize = 2;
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
    Failed {
        #[schema(value_type = cutcard_api::Problem)]
        problem: Problem,
    },
}

/// Only the latest line is kept, so a slow reader misses some and holds nothing up.
struct Lines(watch::Sender<String>);

impl Lines {
    fn tell(&self, update: &JobUpdate<Box<RawValue>>) {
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

/// One request's way into the lab.
pub(super) struct Lab {
    app: App,
    client: Client,
}

impl FromRequestParts<App> for Lab {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Lab, Infallible> {
        Ok(Lab { app: app.clone(), client: Client::from_request_parts(parts, app).await? })
    }
}

impl Lab {
    /// Does work that takes a second or so at most.
    pub(super) async fn analyse<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, LabError> + Send + 'static,
    ) -> Result<T, Problem> {
        self.app.queues.analyses.join(self.client)?.run(work).await
    }

    /// Answers a question that takes no longer.
    pub(super) async fn ask<Q: Ask + Send + 'static>(&self, question: Q) -> Reply<Q::Answer> {
        self.app.queues.analyses.ask(self.client, question).await
    }

    /// Answers a drill's question, which is too short to wait behind those.
    pub(super) async fn study<Q: Ask + Send + 'static>(&self, question: Q) -> Reply<Q::Answer> {
        self.app.queues.studies.ask(self.client, question).await
    }

    /// Queues a job, and answers with a [`JobUpdate`] on each line. One that cannot be done is
    /// refused before it waits for its turn.
    pub(super) async fn start(
        &self,
        asked: impl JobRequest + Send + 'static,
    ) -> Result<Response, Problem> {
        self.queue(self.analyse(|| Ok(asked.written(&Monitor::on_this_thread()))).await??)
    }

    fn queue(&self, job: WrittenJob) -> Result<Response, Problem> {
        let (app, client) = (self.app.clone(), self.client);
        let place = app.queues.simulations.join(client)?;
        let lines = Lines(watch::Sender::default());
        let response = lines.response();
        tokio::spawn(async move {
            let cores = available_parallelism().map_or(1, usize::from);
            let monitor = Monitor::with_threads(cores.saturating_sub(CORES_LEFT));
            let outcome = tokio::select! {
                outcome = follow(place, &monitor, job, &lines) => outcome,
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

/// Sees a job through the queue and to its end, reporting on each beat.
async fn follow(
    place: Place,
    monitor: &Monitor,
    job: WrittenJob,
    lines: &Lines,
) -> Result<Box<RawValue>, Problem> {
    while let ahead @ 1.. = place.jobs_ahead() {
        lines.tell(&JobUpdate::Queued { ahead });
        let _ = timeout(BEAT, place.turn()).await;
    }
    let (sender, so_far) = watch::channel(None);
    let watched = monitor.clone();
    let work = move || job.run(&watched, &mut |answer| drop(sender.send_replace(Some(answer))));
    let (mut running, began) = (pin!(place.run(work)), Instant::now());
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
