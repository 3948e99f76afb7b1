//! Drills. The server keeps nothing: the learner's progress comes with each call.

mod course;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use cutcard_core::Rules;
use cutcard_drills::{Drill, DrillError, Marking, Options, Progress, Question, Report};
use cutcard_strategy::{Chart, Count};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::extract::Body;
use crate::guard::Client;
use crate::problem::{Problem, Reply};
use course::Course;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(drill_progress))
        .routes(routes!(drill_question))
        .routes(routes!(drill_answer))
}

impl From<DrillError> for Problem {
    fn from(error: DrillError) -> Problem {
        match error {
            DrillError::Unreadable(_) => Problem::new(StatusCode::BAD_REQUEST, "unreadable", error),
            _ => Problem::invalid(error),
        }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct DrillLearner {
    #[serde(default)]
    course: Course,
    /// The record that the last answer gave back; none for a beginner.
    #[serde(default)]
    #[schema(value_type = Object)]
    progress: Progress,
}

#[derive(Serialize, ToSchema)]
struct DrillOverview {
    rules: Rules,
    /// The rules in a line.
    summary: String,
    /// The chart that is taught: ten cells for each row, from upcard 2 to the ace.
    #[schema(value_type = std::collections::HashMap<String, Vec<String>>)]
    chart: Chart,
    /// The name of the count that is taught, or its tags as they were read.
    count: String,
    /// Whether it is divided by the decks that are left.
    true_count: bool,
    /// The counts that a course may name.
    counts: Vec<&'static str>,
    /// Every drill, in the order to learn them.
    drills: Vec<Report>,
}

/// Show how a learner stands in every case of every drill
#[utoipa::path(post, path = "/drills/progress", tag = "drills", request_body = DrillLearner, responses((status = OK, body = DrillOverview)))]
async fn drill_progress(
    State(app): State<App>,
    client: Client,
    Body(asked): Body<DrillLearner>,
) -> Reply<DrillOverview> {
    let overview = asked.course.teach(&app, client, move |trainer| {
        Ok(DrillOverview {
            rules: trainer.rules().clone(),
            summary: trainer.rules().to_string(),
            chart: trainer.chart().clone(),
            count: trainer.counting().count.to_string(),
            true_count: trainer.counting().true_count,
            counts: Count::built_in().map(|count| count.name()).collect(),
            drills: Drill::ALL.map(|drill| trainer.report(drill, &asked.progress)).into(),
        })
    });
    overview.await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct DrillRequest {
    #[serde(default)]
    course: Course,
    #[serde(default)]
    options: Options,
    /// The record that the last answer gave back; none for a beginner.
    #[serde(default)]
    #[schema(value_type = Object)]
    progress: Progress,
    drill: Drill,
    /// Any number. The same request always gives the same question.
    seed: u64,
    /// The case to ask about, if not whichever is due.
    case: Option<String>,
}

impl DrillRequest {
    async fn question(self, app: &App, client: Client) -> Result<(Question, Progress), Problem> {
        let DrillRequest { course, options, progress, drill, seed, case } = self;
        let asked = course.teach(app, client, move |trainer| {
            let question = match case {
                Some(case) => trainer.ask(drill, &options, &case, seed),
                None => trainer.next(drill, &options, &progress, seed),
            };
            Ok((question?, progress))
        });
        asked.await
    }
}

/// Ask a drill's next question
#[utoipa::path(post, path = "/drills/question", tag = "drills", request_body = DrillRequest, responses((status = OK, body = Question)))]
async fn drill_question(
    State(app): State<App>,
    client: Client,
    Body(asked): Body<DrillRequest>,
) -> Reply<Question> {
    Ok(Json(asked.question(&app, client).await?.0))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct DrillAnswer {
    /// The request that gave the question. With its `case` named, it may carry newer progress.
    request: DrillRequest,
    /// A move's name or letter, or a number.
    answer: String,
}

#[derive(Serialize, ToSchema)]
struct DrillVerdict {
    marking: Marking,
    /// The record with this answer in it, for the learner to keep.
    #[schema(value_type = Object)]
    progress: Progress,
}

/// Mark an answer, and add it to the learner's progress
#[utoipa::path(post, path = "/drills/answer", tag = "drills", request_body = DrillAnswer, responses((status = OK, body = DrillVerdict)))]
async fn drill_answer(
    State(app): State<App>,
    client: Client,
    Body(given): Body<DrillAnswer>,
) -> Reply<DrillVerdict> {
    let (question, mut progress) = given.request.question(&app, client).await?;
    let marking = question.mark(&given.answer)?;
    progress.record(&question, &marking);
    Ok(Json(DrillVerdict { marking, progress }))
}
