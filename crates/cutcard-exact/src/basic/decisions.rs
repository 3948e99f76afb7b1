//! The decisions that a chart has to make, and how often each comes up.

use cutcard_core::Move;
use cutcard_strategy::Situation;

use crate::AnalysisError;
use crate::analyser::Column;
use crate::cards::slot;
use crate::play::{Hand, Opening, Origin, Pair, Policy, Solution, Stakes, Walk, best};

/// The decisions that a player who never surrenders an ante meets, with their chances. Pairs of the
/// values that are `kept` are never split.
pub(super) fn decisions(
    column: &Column,
    solution: &Solution,
    kept: &[u8],
) -> Result<Vec<(Opening, f64)>, AnalysisError> {
    let matchup = solution.matchup;
    let (mut dealt, mut decisions) = (Walk::new(matchup.shoe), Vec::new());
    let mut splitting: [Option<(Pair, f64)>; 10] = [None; _];
    for &(opening, chance) in &column.openings {
        let play = match (solution.policy(), opening.pair) {
            (Policy::Chart(chart), None) => {
                let situation = Situation { can_surrender: false, ..opening.situation(matchup) };
                chart.decide(situation, matchup.rules)
            }
            (_, pair) => {
                let pair = pair.filter(|pair| !kept.contains(&pair.value));
                let moves = solution.moves(&Opening { pair, ..opening })?;
                best(moves.into_iter().filter(|&(play, _)| play != Move::Surrender)).0
            }
        };
        dealt.make(matchup, opening, play, chance);
        let Some(pair @ Pair { value, most_hands, .. }) = opening.pair else { continue };
        if play == Move::Split {
            splitting[slot(value)].get_or_insert((pair, 0.0)).1 += chance;
        }
        // The pair that a free hand draws. Only its own row turns on this, so any weight will do.
        if matchup.split_stake(value) == Stakes::Free && most_hands > 2 {
            let hand = Hand { stakes: Stakes::Free, ..opening.hand };
            let pair = Some(Pair { most_hands: most_hands - 1, ..pair });
            decisions
                .push((Opening { hand, origin: Origin::Split(value), pair, ..opening }, chance));
        }
    }
    let visits = dealt.finish(solution.returns(), Origin::Dealt);
    decisions.extend(visits.iter().map(|visit| (visit.opening, visit.chance)));
    for (pair, chance) in splitting.into_iter().flatten() {
        // As weights, two hands are near enough, and one in a hundred pairs left unsplit at a full seat.
        let unsplit = if pair.most_hands > 2 { 0.01 } else { 1.0 };
        let hands: &[_] = match matchup.split_stake(pair.value) {
            Stakes::Own => &[(Stakes::Own, 2.0)],
            added => &[(Stakes::Own, 1.0), (added, 1.0)],
        };
        let split = solution.split(pair.value);
        for &(stakes, hands) in hands {
            let walk = split.walk(solution, &pair, stakes, [1.0, unsplit]);
            let visits = walk.finish(&split.returns, Origin::Split(pair.value));
            decisions.extend(visits.iter().map(|it| (it.opening, hands * chance * it.chance)));
        }
    }
    Ok(decisions)
}
