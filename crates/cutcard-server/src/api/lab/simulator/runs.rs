//! Long runs, alone or side by side.

use axum::response::Response;
use cutcard_core::Money;
use cutcard_sim::{Circumstances, Difference, PlayerReport, Report, Risk, Run, SimError};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{check_run, run_options};
use crate::api::lab::Visit;
use crate::api::lab::job::JobUpdate;
use crate::api::lab::seating::{PlayerNotes, Seated, Seating};
use crate::extract::Body;
use crate::problem::Problem;

/// The steps of the curve of risk.
const BANKROLLS: u8 = 60;
/// The curve of risk reaches to the bankroll that has this much.
const SLIGHT_RISK: f64 = 0.005;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct SimulationQuestion {
    #[serde(default)]
    table: Seating,
    /// If left out, it runs until the win rate is known to 0.5%, or for some seconds.
    rounds: Option<u64>,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    circumstances: Circumstances,
}

#[derive(Clone, Serialize, ToSchema)]
pub(super) struct Simulation {
    /// The player asked about is the last.
    report: Report,
    /// That player's risk with each of a range of bankrolls, from none upwards.
    risks: Vec<BankrollRisk>,
    /// Why the far slower table engine plays, if it does.
    slow_because: Option<String>,
    #[serde(flatten)]
    notes: PlayerNotes,
}

#[derive(Clone, Serialize, ToSchema)]
struct BankrollRisk {
    bankroll: Money,
    /// The chance of ever losing it.
    life: f64,
    /// The chance of losing it on one trip.
    trip: f64,
}

/// Play a long run: win rate, risk, and the edge at each count
#[utoipa::path(post, path = "/lab/simulation", tag = "lab", request_body = SimulationQuestion, responses((status = OK, body = JobUpdate<Simulation>, content_type = "application/x-ndjson")))]
pub(super) async fn simulate(
    lab: Visit,
    Body(asked): Body<SimulationQuestion>,
) -> Result<Response, Problem> {
    let SimulationQuestion { table, rounds, seed, circumstances } = asked;
    check_run(rounds, &circumstances)?;
    let seated = lab.analyse(|| table.seat()).await?;
    lab.start(move |job| {
        let options = run_options(rounds, seed, std::slice::from_ref(&seated.setup));
        let (notes, slow_because) = (seated.notes(), seated.setup.why_not_fast());
        let answer = |run: &Run| -> Result<Simulation, SimError> {
            let report = run.report(&circumstances)?;
            let risks = report.players.last().map_or(Vec::new(), |it| risks(it, &circumstances));
            Ok(Simulation {
                report,
                risks,
                slow_because: slow_because.clone(),
                notes: notes.clone(),
            })
        };
        let show = |run: &Run| job.show(answer(run).ok());
        Ok(answer(&seated.setup.run_watched(&options, &job.monitor, show)?)?)
    })
}

fn risks(player: &PlayerReport, given: &Circumstances) -> Vec<BankrollRisk> {
    let unit = player.unit.cents() as f64;
    let game = Risk { ev: player.ev * unit, sd: player.sd * unit };
    let trip = given.rounds_per_hour * given.trip_hours;
    let ample = game.bankroll_for(SLIGHT_RISK).unwrap_or(game.bankroll_within(SLIGHT_RISK, trip));
    let risk = |step| {
        let bankroll = (ample * f64::from(step) / f64::from(BANKROLLS)).round();
        BankrollRisk {
            bankroll: Money::from_cents(bankroll as i64).min(Money::LIMIT),
            life: game.of_ruin(bankroll),
            trip: game.of_ruin_within(bankroll, trip),
        }
    };
    (0..=BANKROLLS).map(risk).collect()
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ComparisonQuestion {
    baseline: Seating,
    table: Seating,
    /// If left out, it runs until the win rate is known to 0.5%, or for some seconds.
    rounds: Option<u64>,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    circumstances: Circumstances,
}

#[derive(Clone, Serialize, ToSchema)]
pub(super) struct Compared {
    baseline: Report,
    report: Report,
    /// The win rate less the baseline's, in the baseline's units a round.
    difference: Difference,
}

/// Play two set-ups on the same shoes
#[utoipa::path(post, path = "/lab/comparison", tag = "lab", request_body = ComparisonQuestion, responses((status = OK, body = JobUpdate<Compared>, content_type = "application/x-ndjson")))]
pub(super) async fn compare(
    lab: Visit,
    Body(asked): Body<ComparisonQuestion>,
) -> Result<Response, Problem> {
    let ComparisonQuestion { baseline, table, rounds, seed, circumstances } = asked;
    check_run(rounds, &circumstances)?;
    let seated = lab.analyse(|| Ok([baseline.seat()?, table.seat()?])).await?;
    lab.start(move |job| {
        let setups = seated.map(|Seated { setup, .. }| setup);
        let compared =
            cutcard_sim::compare(&setups, &run_options(rounds, seed, &setups), &job.monitor)?;
        Ok(Compared {
            baseline: compared.runs[0].report(&circumstances)?,
            report: compared.runs[1].report(&circumstances)?,
            difference: compared.differences[0],
        })
    })
}
