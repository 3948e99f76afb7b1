//! Presets, and trying out a set of rules.

use axum::Json;
use cutcard_core::{Preset, Rules};
use cutcard_lab::{Odds, rules_of};
use cutcard_table::RulesRequest;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::app::{App, Route};
use crate::extract::Body;
use crate::guard::Client;
use crate::problem::Reply;

pub(super) fn routes() -> Vec<Route> {
    vec![routes!(presets), routes!(check_rules)]
}

#[derive(Serialize, ToSchema)]
struct Presets {
    default: Rules,
    presets: Vec<NamedRules>,
}

#[derive(Serialize, ToSchema)]
struct NamedRules {
    name: String,
    title: &'static str,
    rules: Rules,
}

/// The default rules and the well-known games
#[utoipa::path(get, path = "/rules", responses((status = OK, body = Presets)))]
async fn presets() -> Json<Presets> {
    let named = |preset: &Preset| NamedRules {
        name: preset.name(),
        title: preset.title(),
        rules: preset.rules(),
    };
    Json(Presets { default: Rules::default(), presets: Preset::ALL.iter().map(named).collect() })
}

#[derive(Serialize, ToSchema)]
struct CheckedRules {
    /// Every key, with the defaults filled in.
    rules: Rules,
    /// The rules that change the odds, in a line.
    summary: String,
    odds: Odds,
    /// A sentence for each bet that favours the player.
    warnings: Vec<String>,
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
    Ok(Json(CheckedRules { summary: rules.to_string(), warnings: odds.warnings(), rules, odds }))
}
