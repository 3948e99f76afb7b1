//! How a counter should bet and play.

use axum::response::Response;
use cutcard_sim::{BestRamp, Circumstances, Indices, RampLimits, SimError};
use cutcard_strategy::{Player, PlayerText};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{check_run, run_options};
use crate::api::lab::Visit;
use crate::api::lab::job::JobUpdate;
use crate::api::lab::seating::{PlayerNotes, Seated, Seating};
use crate::extract::Body;
use crate::problem::Problem;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct RampQuestion {
    table: Seating,
    /// If left out, it runs until the win rate is known to 0.5%, or for some seconds.
    rounds: Option<u64>,
    #[serde(default)]
    seed: u64,
    /// These must include the bankroll.
    circumstances: Circumstances,
    limits: RampLimits,
}

#[derive(Clone, Serialize, ToSchema)]
pub(super) struct FoundRamp {
    ramp: BestRamp,
    /// The rounds that it is fitted to.
    rounds: u64,
    /// Whether it keeps to the risk. If not, no ramp does, and this is the least risky.
    within_risk: bool,
    #[serde(flatten)]
    notes: PlayerNotes,
}

/// Find the bets that win most within a risk of ruin
#[utoipa::path(post, path = "/lab/ramp", tag = "lab", request_body = RampQuestion, responses((status = OK, body = JobUpdate<FoundRamp>, content_type = "application/x-ndjson")))]
pub(super) async fn find_ramp(
    lab: Visit,
    Body(asked): Body<RampQuestion>,
) -> Result<Response, Problem> {
    let RampQuestion { table, rounds, seed, circumstances, limits } = asked;
    check_run(rounds, &circumstances)?;
    limits.check()?;
    circumstances.bankroll.ok_or_else(|| Problem::invalid("a ramp needs a bankroll"))?;
    let unramped = move |player: &Player| player.without_bets(limits.sit_out);
    let mut seated = lab.analyse(move || counter(table.seat_as(unramped)?)).await?;
    lab.start(move |job| {
        let options = run_options(rounds, seed, std::slice::from_ref(&seated.setup));
        let run = seated.setup.run_for_a_ramp(&options, &limits, &circumstances, &job.monitor)?;
        let run = run.at_other_limits(seated.rules().clone(), seated.player.unit)?;
        let ramp = run.best_ramp(&limits, &circumstances)?;
        seated.player = ramp.followed_by(seated.player);
        let within_risk = ramp.outlook.risk_of_ruin.is_some_and(|risk| risk <= circumstances.risk);
        Ok(FoundRamp {
            ramp,
            rounds: run.rounds(),
            within_risk,
            notes: seated.notes_after(PlayerText::set_bets),
        })
    })
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct IndicesQuestion {
    table: Seating,
    /// Keeps only this many plays, the most valuable.
    top: Option<usize>,
}

#[derive(Clone, Serialize, ToSchema)]
pub(super) struct FoundIndices {
    indices: Indices,
    /// What every index together would gain, kept or not, in units a round.
    whole_gain: f64,
    #[serde(flatten)]
    notes: PlayerNotes,
}

/// Find the counts at which a move should change
#[utoipa::path(post, path = "/lab/indices", tag = "lab", request_body = IndicesQuestion, responses((status = OK, body = JobUpdate<FoundIndices>, content_type = "application/x-ndjson")))]
pub(super) async fn find_indices(
    lab: Visit,
    Body(IndicesQuestion { table, top }): Body<IndicesQuestion>,
) -> Result<Response, Problem> {
    let mut seated = lab.analyse(|| counter(table.seat()?)).await?;
    lab.start(move |job| {
        let mut indices = cutcard_sim::indices(seated.rules(), &seated.player, &job.monitor)?;
        let plays_gain: f64 = indices.plays.iter().map(|index| index.gain).sum();
        indices.plays.truncate(top.unwrap_or(usize::MAX));
        seated.player.set_indices(indices.deviations(), indices.insure_at);
        let whole_gain = indices.insurance_gain + plays_gain;
        Ok(FoundIndices { indices, whole_gain, notes: seated.notes_after(PlayerText::set_indices) })
    })
}

fn counter(seated: Seated) -> Result<Seated, Problem> {
    seated.player.counting.as_ref().ok_or(SimError::NoCount("the player".into()))?;
    Ok(seated)
}
