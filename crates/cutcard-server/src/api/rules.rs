//! Presets, and trying out a set of rules.

use axum::Json;
use cutcard_api::rules::{CheckedRules, Presets};
use cutcard_lab::rules_of;
use cutcard_table::RulesRequest;
use utoipa_axum::routes;

use crate::app::{App, Route};
use crate::extract::Body;
use crate::guard::Client;
use crate::problem::Reply;

pub(super) fn routes() -> Vec<Route> {
    vec![routes!(presets), routes!(check_rules)]
}

/// The default rules and the well-known games
#[utoipa::path(get, path = "/rules", responses((status = OK, body = Presets)))]
async fn presets() -> Json<Presets> {
    Json(Presets::all())
}

/// Check a set of rules, and work out its edges
#[utoipa::path(post, path = "/rules/check", request_body = RulesRequest, responses((status = OK, body = CheckedRules)))]
async fn check_rules(
    app: App,
    client: Client,
    Body(asked): Body<RulesRequest>,
) -> Reply<CheckedRules> {
    let rules = rules_of(Some(&asked))?.fit_for_a_table()?;
    let odds = app.odds_of(&rules, client).await?;
    Ok(Json(CheckedRules::new(rules, odds)))
}
