//! The analyser's answers about a set of rules, and about one hand.

use axum::Json;
use cutcard_core::Card;
use cutcard_exact::{
    Analyser, Composition, Correlations, Exception, HandValues, Insurance, Play, Removal,
    RuleEffect, SideBetsOdds,
};
use cutcard_strategy::{Chart, Count};
use cutcard_table::RulesRequest;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Visit;
use crate::api::rules::rules_of;
use crate::app::App;
use crate::extract::Body;
use crate::problem::{Problem, Reply};

const MOST_EXCEPTIONS: usize = 25;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(analyse_game))
        .routes(routes!(rule_effects))
        .routes(routes!(effects_of_removal))
        .routes(routes!(analyse_hand))
}

/// A question that needs only the rules.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct GameQuestion {
    pub(super) rules: Option<RulesRequest>,
}

impl GameQuestion {
    fn analyser(&self) -> Result<Analyser, Problem> {
        Ok(Analyser::new(&rules_of(self.rules.as_ref())?))
    }
}

/// The first round off a full shoe. Gains are in antes: -0.004 is a house edge of 0.4%.
#[derive(Serialize, ToSchema)]
struct GameAnalysis {
    /// The expected gain by the best move for each hand's exact cards.
    ev: f64,
    /// The expected gain by the chart.
    basic_ev: f64,
    /// The standard deviation of a round by the chart.
    sd: f64,
    /// Basic strategy: ten cells for each row, against 2 to ace.
    #[schema(value_type = HashMap<String, Vec<String>>)]
    chart: Chart,
    /// The same chart as CSV.
    csv: String,
    /// The 25 most valuable departures from the chart that a hand's exact cards call for.
    exceptions: Vec<Exception>,
    side_bets: SideBetsOdds,
    insurance: Option<Insurance>,
}

/// The edge, basic strategy and the side bets' odds
#[utoipa::path(post, path = "/lab/game", tag = "lab", request_body = GameQuestion, responses((status = OK, body = GameAnalysis)))]
async fn analyse_game(lab: Visit, Body(asked): Body<GameQuestion>) -> Reply<GameAnalysis> {
    let rules = rules_of(asked.rules.as_ref())?;
    let work = move || {
        let analyser = Analyser::new(&rules);
        let chart = analyser.basic_strategy()?;
        Ok(GameAnalysis {
            ev: analyser.edge(Play::CompositionDependent)?,
            basic_ev: analyser.edge(Play::Chart(&chart))?,
            sd: analyser.variance(Play::Chart(&chart))?.sqrt(),
            csv: chart.to_csv(),
            exceptions: analyser.exceptions(&chart)?.into_iter().take(MOST_EXCEPTIONS).collect(),
            side_bets: SideBetsOdds::new(&rules),
            insurance: analyser.insurance()?,
            chart,
        })
    };
    lab.analyse(work).await.map(Json)
}

#[derive(Serialize, ToSchema)]
struct RuleEffects {
    effects: Vec<RuleEffect>,
}

/// What each rule adds to the edge of basic strategy
#[utoipa::path(post, path = "/lab/rule-effects", tag = "lab", request_body = GameQuestion, responses((status = OK, body = RuleEffects)))]
async fn rule_effects(lab: Visit, Body(asked): Body<GameQuestion>) -> Reply<RuleEffects> {
    let analyser = asked.analyser()?;
    let work = move || Ok(RuleEffects { effects: analyser.rule_effects(Play::Basic)? });
    lab.analyse(work).await.map(Json)
}

#[derive(Serialize, ToSchema)]
struct RatedCounts {
    removal: Removal,
    /// The built-in counts.
    counts: Vec<RatedCount>,
}

#[derive(Serialize, ToSchema)]
struct RatedCount {
    name: &'static str,
    /// From ace to ten.
    tags: [f64; 10],
    correlations: Correlations,
}

/// The effects of removal, and how closely each count follows them
#[utoipa::path(post, path = "/lab/removal", tag = "lab", request_body = GameQuestion, responses((status = OK, body = RatedCounts)))]
async fn effects_of_removal(lab: Visit, Body(asked): Body<GameQuestion>) -> Reply<RatedCounts> {
    let analyser = asked.analyser()?;
    let work = move || {
        let removal = analyser.effects_of_removal(Play::Basic)?;
        let rated = |count: Count| RatedCount {
            name: count.name(),
            tags: count.tags(),
            correlations: removal.correlations(&count),
        };
        Ok(RatedCounts { removal, counts: Count::built_in().map(rated).collect() })
    };
    lab.analyse(work).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct HandQuestion {
    rules: Option<RulesRequest>,
    /// The hand, such as `T 6` or `KS KH`.
    cards: String,
    /// Such as `T`.
    upcard: String,
    /// A part-dealt shoe, before the hand and the upcard leave it: ten counts, from ace to ten.
    shoe: Option<[u16; 10]>,
    /// The hands that the seat has split to, where the first card is the pair's.
    hands: Option<u8>,
}

/// The value of each move of a hand
#[utoipa::path(post, path = "/lab/hand", tag = "lab", request_body = HandQuestion, responses((status = OK, body = HandValues)))]
async fn analyse_hand(lab: Visit, Body(asked): Body<HandQuestion>) -> Reply<HandValues> {
    let analyser = Analyser::new(&rules_of(asked.rules.as_ref())?);
    let HandQuestion { cards, upcard, shoe, hands, .. } = asked;
    let read = |text: &str| Card::parse_many(text).map_err(Problem::invalid);
    let (cards, &[upcard]) = (read(&cards)?, &read(&upcard)?[..]) else {
        return Err(Problem::invalid("the dealer shows one card, such as T or 6"));
    };
    let work = move || {
        let shoe = shoe.map_or(Ok(analyser.shoe()), Composition::from_values)?;
        let hands = hands.unwrap_or(1);
        let split_off = Vec::from_iter((1..hands).filter_map(|_| cards.first().copied()));
        let unseen = shoe.without(&cards)?.without(&[upcard])?.without(&split_off)?;
        Ok(analyser.with_shoe(unseen).live_hand(&cards, upcard, hands)?)
    };
    lab.analyse(work).await.map(Json)
}
