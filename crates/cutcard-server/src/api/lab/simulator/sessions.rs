//! Sittings with a bankroll.

use axum::response::Response;
use cutcard_sim::{SessionOptions, SessionPaths, SessionReport};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::api::lab::Visit;
use crate::api::lab::job::JobUpdate;
use crate::api::lab::seating::{PlayerNotes, Seating};
use crate::extract::Body;
use crate::problem::Problem;

/// The most sessions, and the most rounds in one.
const MOST: u64 = 100_000;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct SessionsQuestion {
    #[serde(default)]
    table: Seating,
    options: SessionOptions,
}

#[derive(Clone, Serialize, ToSchema)]
pub(super) struct PlayedSessions {
    report: SessionReport,
    paths: SessionPaths,
    #[serde(flatten)]
    notes: PlayerNotes,
}

/// Play sessions with a bankroll: how they end, and the paths that some take
#[utoipa::path(post, path = "/lab/sessions", tag = "lab", request_body = SessionsQuestion, responses((status = OK, body = JobUpdate<PlayedSessions>, content_type = "application/x-ndjson")))]
pub(super) async fn play_sessions(
    lab: Visit,
    Body(SessionsQuestion { table, options }): Body<SessionsQuestion>,
) -> Result<Response, Problem> {
    if ![options.sessions, options.rounds].iter().all(|count| (1..=MOST).contains(count)) {
        return Err(Problem::invalid("the lab plays 1 to 100,000 sessions of 1 to 100,000 rounds"));
    }
    let seated = lab.analyse(|| table.seat()).await?;
    lab.start(move |job| {
        let paths = seated.setup.session_paths(&options, &job.monitor)?;
        let report = seated.setup.sessions(&options, &job.monitor)?;
        Ok(PlayedSessions { report, paths, notes: seated.notes() })
    })
}
