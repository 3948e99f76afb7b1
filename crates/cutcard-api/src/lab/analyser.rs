//! What the routes ask the analyser about a game.

use cutcard_lab::{GameQuestion, Method, RemovalQuestion, RuleEffectsQuestion};

/// Asks what each rule adds to the edge of basic strategy.
pub fn rule_effects(game: GameQuestion) -> RuleEffectsQuestion {
    RuleEffectsQuestion { game: game.into(), method: Method::Basic }
}

/// Asks for the effects of removal under basic strategy, and how the well-known counts rate.
pub fn removal(game: GameQuestion) -> RemovalQuestion {
    RemovalQuestion { game: game.into(), method: Method::Basic, counts: Vec::new() }
}
