//! The routes, and the OpenAPI document that is generated from them.

pub(crate) mod books;
mod coach;
mod drills;
mod export;
mod health;
mod lab;
mod live;
mod pit;
mod players;
mod practice;
mod rules;
mod session;
mod tables;

use axum::routing::get;
use axum::{Json, Router};
use serde::Deserialize;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Ref, ResponseBuilder};
use utoipa::{OpenApi, ToSchema};
use utoipa_axum::router::OpenApiRouter;

use crate::app::App;
use crate::problem::Problem;

#[derive(OpenApi)]
#[openapi(
    info(title = "cutcard", description = "Blackjack tables, the house behind them and the lab."),
    components(schemas(Problem, live::LiveCommand, live::Receipt))
)]
struct Document;

/// An order that needs no more than its route.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Once {
    /// Sent again with the same id, the order succeeds and changes nothing more.
    id: Option<String>,
}

fn routes() -> OpenApiRouter<App> {
    let groups = [
        players::routes,
        session::routes,
        tables::routes,
        live::routes,
        rules::routes,
        pit::routes,
        practice::routes,
        coach::routes,
        books::routes,
        export::routes,
        lab::routes,
        drills::routes,
    ];
    let api = groups.into_iter().fold(OpenApiRouter::new(), |api, group| api.merge(group()));
    OpenApiRouter::with_openapi(Document::openapi()).nest("/api/v1", api).merge(health::routes())
}

pub(crate) fn router() -> Router<App> {
    Router::from(routes()).route("/api/v1/openapi.json", get(async || Json(openapi())))
}

/// The OpenAPI document of every route.
pub fn openapi() -> impl serde::Serialize {
    let mut document = routes().into_openapi();
    let token = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    document.components.get_or_insert_default().add_security_scheme("token", token);
    let problem = Content::new(Some(Ref::from_schema_name("Problem")));
    let refusal = ResponseBuilder::new()
        .description("A refusal")
        .content("application/json", problem)
        .build();
    for item in document.paths.paths.values_mut() {
        for operation in
            [&mut item.get, &mut item.post, &mut item.put, &mut item.patch, &mut item.delete]
                .into_iter()
                .flatten()
        {
            operation.responses.responses.insert("default".to_owned(), refusal.clone().into());
        }
    }
    document
}
