//! How a counter should bet and play.

use std::slice::from_ref;

use cutcard_core::Money;
use cutcard_sim::{
    BestRamp, Circumstances, Indices, Monitor, RampLimits, Run, SimError, SimulationReport,
    usual_ramp,
};
use cutcard_strategy::{Betting, Count, Counting, Player, Ramp};
use cutcard_table::RulesRequest;
use serde::{Deserialize, Serialize};

use super::seating::{RunLength, Seating, warnings};
use crate::ask::{Ask, Job, LabError, Prepare, rules_of, rules_over};
use crate::player::{PlayerNotes, PlayerSpec};

/// Asks for the bets that win most within a risk of ruin.
#[derive(Debug, Clone, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RampQuestion {
    /// The rules and the players.
    pub table: Seating,
    /// The run that the ramp is fitted to.
    #[serde(default)]
    pub length: RunLength,
    /// These must include the bankroll.
    pub circumstances: Circumstances,
    /// What the ramp must keep to.
    pub limits: RampLimits,
}

/// Asks for the same from a saved run, and plays no new one.
#[derive(Debug, Clone, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SavedRampQuestion {
    /// The run's text.
    pub run: String,
    /// Other limits and chips than the run's.
    pub rules: Option<RulesRequest>,
    /// Another unit than its last player's.
    pub unit: Option<Money>,
    /// These must include the bankroll.
    pub circumstances: Circumstances,
    /// What the ramp must keep to.
    pub limits: RampLimits,
}

/// The best ramp for a run.
#[derive(Debug, Clone, Serialize, utoipa::ToSchema)]
pub struct SizedRamp {
    /// The ramp.
    pub ramp: BestRamp,
    /// The rounds that it is fitted to.
    pub rounds: u64,
    /// Whether it keeps to the risk. If not, no ramp does, and this is the least risky.
    pub within_risk: bool,
    /// The run. Its players' figures are not this ramp's, so it is left out of the JSON.
    #[serde(skip)]
    pub played: SimulationReport,
}

/// The best ramp for a player.
#[derive(Debug, Clone, Serialize, utoipa::ToSchema)]
pub struct FoundRamp {
    /// The ramp.
    #[serde(flatten)]
    pub sized: SizedRamp,
    /// On the player who bets it.
    #[serde(flatten)]
    pub notes: PlayerNotes,
}

impl SizedRamp {
    fn new(run: &Run, limits: &RampLimits, given: &Circumstances) -> Result<SizedRamp, SimError> {
        let ramp = run.best_ramp(limits, given)?;
        let within_risk = ramp.outlook.risk_of_ruin.is_some_and(|risk| risk <= given.risk);
        Ok(SizedRamp { ramp, rounds: run.rounds(), within_risk, played: run.report(given)? })
    }
}

impl Prepare for RampQuestion {
    type Answer = FoundRamp;

    fn prepare(self, monitor: &Monitor) -> Result<Job<FoundRamp>, LabError> {
        let RampQuestion { table, length, circumstances: given, limits } = self;
        given.check().and(limits.check())?;
        given.bankroll.ok_or_else(|| LabError::invalid("a ramp needs a bankroll"))?;
        let (setup, player) = table.seat_as(monitor, |player| {
            counting_of(player).map(|_| player.without_bets(limits.sit_out))
        })?;
        Ok(Job {
            warnings: warnings(from_ref(&setup)),
            slow_because: length.slow_because(from_ref(&setup)),
            work: Box::new(move |monitor, _| {
                let options = length.options(from_ref(&setup));
                let run = setup.run_for_a_ramp(&options, &limits, &given, monitor)?;
                let run = run.at_other_limits(setup.rules().clone(), player.unit)?;
                let sized = SizedRamp::new(&run, &limits, &given)?;
                let player = sized.ramp.followed_by(player);
                let notes = table.player.notes(&player, setup.rules(), |text| {
                    text.add_unit(&player);
                    text.set_bets(&player);
                })?;
                Ok(FoundRamp { sized, notes })
            }),
        })
    }
}

impl Ask for SavedRampQuestion {
    type Answer = SizedRamp;

    fn ask(self, _: &Monitor) -> Result<SizedRamp, LabError> {
        let run = Run::from_json(&self.run)?;
        let rules = rules_over(self.rules.as_ref(), run.rules())?;
        let run = run.at_other_limits(rules, self.unit)?;
        Ok(SizedRamp::new(&run, &self.limits, &self.circumstances)?)
    }
}

/// Asks for the counts at which a move should change, ranked by the player's ramp.
#[derive(Debug, Clone, Default, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct IndicesQuestion {
    /// The rules, if not the defaults.
    pub rules: Option<RulesRequest>,
    /// The player whose chart, count, rounding and ramp are used.
    pub player: PlayerSpec,
    /// A count in place of the player's. One who bets flat is then given its usual ramp.
    pub count: Option<String>,
    /// Keeps only this many plays, the most valuable.
    pub top: Option<usize>,
}

/// A player's indices.
#[derive(Debug, Clone, Serialize, utoipa::ToSchema)]
pub struct FoundIndices {
    /// The indices.
    pub indices: Indices,
    /// What every index together would gain, kept or not, in units a round.
    pub whole_gain: f64,
    /// On the player who follows them.
    #[serde(flatten)]
    pub notes: PlayerNotes,
    /// The count that they are in. The JSON has it in the player file.
    #[serde(skip)]
    pub counting: Counting,
}

impl Prepare for IndicesQuestion {
    type Answer = FoundIndices;

    fn prepare(self, _: &Monitor) -> Result<Job<FoundIndices>, LabError> {
        let rules = rules_of(self.rules.as_ref())?;
        let mut player = self.player.read(&rules)?;
        let count: Option<Count> = self.count.as_deref().map(str::parse).transpose()?;
        if let Some(count) = &count {
            let counting = player.counting.get_or_insert_with(|| Counting::new(count.clone()));
            if counting.count != *count {
                (counting.count, counting.true_count) = (count.clone(), count.is_balanced());
            }
            if player.betting == Betting::Ramp(Ramp::flat()) {
                player.betting = Betting::Ramp(usual_ramp(&rules, counting));
            }
            player.name = count.name().into();
        }
        let counting = counting_of(&player)?.clone();
        Ok(Job {
            warnings: Vec::new(),
            slow_because: None,
            work: Box::new(move |monitor, _| {
                let mut indices = cutcard_sim::indices(&rules, &player, monitor)?;
                let plays_gain: f64 = indices.plays.iter().map(|index| index.gain).sum();
                let whole_gain = indices.insurance_gain + plays_gain;
                indices.plays.truncate(self.top.unwrap_or(usize::MAX));
                player.set_indices(indices.deviations(), indices.insure_at);
                let notes = self.player.notes(&player, &rules, |text| {
                    count.iter().for_each(|count| text.set_count(count));
                    text.set_indices(&player);
                })?;
                Ok(FoundIndices { indices, whole_gain, notes, counting })
            }),
        })
    }
}

fn counting_of(player: &Player) -> Result<&Counting, SimError> {
    player.counting.as_ref().ok_or_else(|| SimError::NoCount(player.name.clone()))
}
