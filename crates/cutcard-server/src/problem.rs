//! How a refusal looks on the wire.

use std::fmt::Display;
use std::time::Duration;

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

/// What a handler answers.
pub(crate) type Reply<T> = Result<Json<T>, Problem>;

/// A refusal, and how long to wait before asking again.
#[derive(Debug, Serialize)]
#[serde(transparent)]
pub(crate) struct Problem {
    body: cutcard_api::Problem,
    #[serde(skip)]
    wait: Duration,
}

impl Problem {
    pub(crate) fn new(status: StatusCode, error: &'static str, message: impl Display) -> Problem {
        cutcard_api::Problem::new(status, error, message).into()
    }

    pub(crate) fn invalid(message: impl Display) -> Problem {
        cutcard_api::Problem::invalid(message).into()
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

    /// Whether the fault is the server's, and the same request may succeed later.
    pub(crate) fn is_passing(&self) -> bool {
        self.body.status == StatusCode::SERVICE_UNAVAILABLE
    }

    pub(crate) fn too_fast(what: &str, wait: Duration) -> Problem {
        metrics::counter!("cutcard_shed_total", "limit" => "rate").increment(1);
        let message = format_args!("too many {what}; try again in {} s", wait.as_secs() + 1);
        Problem { wait, ..Problem::new(StatusCode::TOO_MANY_REQUESTS, "rate_limited", message) }
    }
}

impl<E: Into<cutcard_api::Problem>> From<E> for Problem {
    fn from(cause: E) -> Problem {
        Problem { body: cause.into(), wait: Duration::ZERO }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut response = (self.body.status, Json(&self)).into_response();
        let headers = response.headers_mut();
        match self.body.status {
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
