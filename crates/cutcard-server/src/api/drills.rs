//! Drills. The server keeps nothing: the learner's progress comes with each call.

use axum::extract::State;
use cutcard_drills::Question;
use cutcard_lab::{DrillAnswer, DrillLearner, DrillOverview, DrillRequest, DrillVerdict};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::extract::Body;
use crate::guard::Client;
use crate::problem::Reply;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(drill_progress))
        .routes(routes!(drill_question))
        .routes(routes!(drill_answer))
}

/// Show how a learner stands in every case of every drill
#[utoipa::path(post, path = "/drills/progress", tag = "drills", request_body = DrillLearner, responses((status = OK, body = DrillOverview)))]
async fn drill_progress(
    app: State<App>,
    client: Client,
    Body(asked): Body<DrillLearner>,
) -> Reply<DrillOverview> {
    app.queues.studies.ask(client, asked).await
}

/// Ask a drill's next question
#[utoipa::path(post, path = "/drills/question", tag = "drills", request_body = DrillRequest, responses((status = OK, body = Question)))]
async fn drill_question(
    app: State<App>,
    client: Client,
    Body(asked): Body<DrillRequest>,
) -> Reply<Question> {
    app.queues.studies.ask(client, asked).await
}

/// Mark an answer, and add it to the learner's progress
#[utoipa::path(post, path = "/drills/answer", tag = "drills", request_body = DrillAnswer, responses((status = OK, body = DrillVerdict)))]
async fn drill_answer(
    app: State<App>,
    client: Client,
    Body(asked): Body<DrillAnswer>,
) -> Reply<DrillVerdict> {
    app.queues.studies.ask(client, asked).await
}
