//! The analyser's answers about a set of rules, and about one hand.

use cutcard_exact::HandValues;
use cutcard_lab::{
    GameAnalysis, GameQuestion, HandQuestion, RatedCounts, RuleEffects, SideBetsAnswer,
    SideBetsQuestion,
};
use utoipa_axum::routes;

use super::job::Lab;
use crate::app::Route;
use crate::extract::Body;
use crate::problem::Reply;

pub(crate) fn routes() -> Vec<Route> {
    vec![
        routes!(analyse_game),
        routes!(rule_effects),
        routes!(effects_of_removal),
        routes!(analyse_hand),
        routes!(price_side_bets),
    ]
}

/// The edge, basic strategy and the side bets' odds
#[utoipa::path(post, path = "/lab/game", request_body = GameQuestion, responses((status = OK, body = GameAnalysis)))]
async fn analyse_game(lab: Lab, Body(asked): Body<GameQuestion>) -> Reply<GameAnalysis> {
    lab.ask(asked).await
}

/// What each rule adds to the edge of basic strategy
#[utoipa::path(post, path = "/lab/rule-effects", request_body = GameQuestion, responses((status = OK, body = RuleEffects)))]
async fn rule_effects(lab: Lab, Body(asked): Body<GameQuestion>) -> Reply<RuleEffects> {
    lab.ask(cutcard_api::lab::rule_effects(asked)).await
}

/// The effects of removal, and how closely each count follows them
#[utoipa::path(post, path = "/lab/removal", request_body = GameQuestion, responses((status = OK, body = RatedCounts)))]
async fn effects_of_removal(lab: Lab, Body(asked): Body<GameQuestion>) -> Reply<RatedCounts> {
    lab.ask(cutcard_api::lab::removal(asked)).await
}

/// The value of each move of a hand
#[utoipa::path(post, path = "/lab/hand", request_body = HandQuestion, responses((status = OK, body = HandValues)))]
async fn analyse_hand(lab: Lab, Body(asked): Body<HandQuestion>) -> Reply<HandValues> {
    lab.ask(asked).await
}

/// Each side bet's lines, effects of removal and best tags, off a full or a part-dealt shoe
#[utoipa::path(post, path = "/lab/side-bets", request_body = SideBetsQuestion, responses((status = OK, body = SideBetsAnswer)))]
async fn price_side_bets(lab: Lab, Body(asked): Body<SideBetsQuestion>) -> Reply<SideBetsAnswer> {
    lab.ask(asked).await
}
