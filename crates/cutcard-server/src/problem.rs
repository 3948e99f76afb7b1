//! How a refusal looks on the wire.

use std::fmt::Display;
use std::time::Duration;

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use cutcard_core::{RuleFault, RuleFaults};
use cutcard_drills::DrillError;
use cutcard_lab::LabError;
use cutcard_sim::SimError;
use cutcard_strategy::ChartError;
use cutcard_table::{Error, ErrorKind};
use serde::Serialize;
use utoipa::ToSchema;

/// What a handler answers.
pub(crate) type Reply<T> = Result<Json<T>, Problem>;

/// A refusal. With status 429 or 503 it is worth trying again after `Retry-After`.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Problem {
    /// A fixed word for programs, such as `stale`.
    error: &'static str,
    /// The reason, for people.
    message: String,
    /// Each fault of the rules, where the error is `invalid_rules`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    faults: Vec<RuleFault>,
    #[serde(skip)]
    status: StatusCode,
    #[serde(skip)]
    wait: Duration,
}

impl Problem {
    pub(crate) fn new(status: StatusCode, error: &'static str, message: impl Display) -> Problem {
        Problem {
            error,
            message: message.to_string(),
            faults: Vec::new(),
            status,
            wait: Duration::ZERO,
        }
    }

    pub(crate) fn invalid(message: impl Display) -> Problem {
        Error::invalid(message).into()
    }

    pub(crate) fn unavailable(message: impl Display) -> Problem {
        Problem::new(StatusCode::SERVICE_UNAVAILABLE, "unavailable", message)
    }

    /// The server has as many `things` as it takes.
    pub(crate) fn full(things: &'static str, most: usize) -> Problem {
        metrics::counter!("cutcard_shed_total", "limit" => things).increment(1);
        let message = format_args!("this server has its limit of {most} {things}; try again");
        Problem::new(StatusCode::SERVICE_UNAVAILABLE, "overloaded", message)
    }

    /// Why a simulation is refused. It is about one player, who is blamed for a missing chart.
    pub(crate) fn of_a_job(error: LabError) -> Problem {
        match error {
            LabError::At(_, cause) => Problem::of_a_job(*cause),
            LabError::ChartNotGiven => Problem { error: "invalid_player", ..error.into() },
            LabError::Simulation(SimError::NoCount(_)) => {
                LabError::from(SimError::NoCount("the player".into())).into()
            }
            _ => error.into(),
        }
    }

    /// Whether the fault is the server's, and the same request may succeed later.
    pub(crate) fn is_passing(&self) -> bool {
        self.status == StatusCode::SERVICE_UNAVAILABLE
    }

    pub(crate) fn too_fast(what: &str, wait: Duration) -> Problem {
        metrics::counter!("cutcard_shed_total", "limit" => "rate").increment(1);
        let message = format_args!("too many {what}; try again in {} s", wait.as_secs() + 1);
        Problem { wait, ..Problem::new(StatusCode::TOO_MANY_REQUESTS, "rate_limited", message) }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Problem {
        let status = match error.kind() {
            ErrorKind::Invalid => StatusCode::BAD_REQUEST,
            ErrorKind::Unauthorised => StatusCode::UNAUTHORIZED,
            ErrorKind::Forbidden => StatusCode::FORBIDDEN,
            ErrorKind::NotFound => StatusCode::NOT_FOUND,
            ErrorKind::Conflict => StatusCode::CONFLICT,
            ErrorKind::TooMany => StatusCode::TOO_MANY_REQUESTS,
            ErrorKind::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            ErrorKind::Damaged => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Problem { faults: error.faults().to_vec(), ..Problem::new(status, error.code(), &error) }
    }
}

impl From<RuleFaults> for Problem {
    fn from(faults: RuleFaults) -> Problem {
        Error::from(faults).into()
    }
}

impl From<LabError> for Problem {
    fn from(error: LabError) -> Problem {
        let bad = |code| Problem::new(StatusCode::BAD_REQUEST, code, &error);
        match error {
            LabError::At(_, cause) => (*cause).into(),
            LabError::Rules(refusal) => refusal.into(),
            LabError::Chart(ChartError::TooLarge) => {
                Problem::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", error)
            }
            LabError::Chart(_) => bad("invalid_chart"),
            LabError::Player(_) | LabError::PlayerKeys(_) => bad("invalid_player"),
            LabError::Analysis(_) => bad("cannot_analyse"),
            LabError::Simulation(SimError::Thread(_)) => {
                Problem::new(StatusCode::SERVICE_UNAVAILABLE, "busy", error)
            }
            // Whoever cancels a job has gone, so only the clock can have.
            LabError::Simulation(SimError::Cancelled) => {
                let message = "the job had no answer when its minute ran out; ask for less";
                Problem::new(StatusCode::BAD_REQUEST, "out_of_time", message)
            }
            LabError::Simulation(_) => bad("cannot_simulate"),
            LabError::Drill(DrillError::Unreadable(_)) => bad("unreadable"),
            LabError::Invalid(_) | LabError::ChartNotGiven | LabError::Drill(_) => {
                Problem::invalid(error)
            }
        }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut response = (self.status, Json(&self)).into_response();
        let headers = response.headers_mut();
        match self.status {
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                headers.insert(header::RETRY_AFTER, (self.wait.as_secs() + 1).into());
            }
            StatusCode::UNAUTHORIZED => {
                drop(headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")))
            }
            _ => {}
        }
        response
    }
}

pub(crate) async fn wrong_method() -> Problem {
    Problem::new(
        StatusCode::METHOD_NOT_ALLOWED,
        "wrong_method",
        "this route does not take that method",
    )
}
