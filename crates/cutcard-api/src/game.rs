//! A game as a program in another language opens it, orders it and sees it.

use cutcard_core::{Action, Command, Game, Money, Move, Phase, Question, Rules, Seat, Settlement};
use cutcard_core::{ShuffleKey, Spot, Wager};
use cutcard_lab::{LabError, rules_of};
use cutcard_table::{DealerView, HandView, RulesRequest};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// How a game is opened.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameOptions {
    rules: Option<RulesRequest>,
    seed: Option<u64>,
}

impl GameOptions {
    /// An empty table. Where there is no seed, the `random` bytes decide the shuffles.
    pub fn open(self, random: [u8; 32]) -> Result<Game, LabError> {
        let key = self.seed.map_or(ShuffleKey::from(random), ShuffleKey::from);
        Ok(Game::new(rules_of(self.rules.as_ref())?, key))
    }
}

/// A [`Command`] as JSON.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[expect(missing_docs, reason = "each is the command of its name")]
pub enum Order {
    Sit { seat: Seat, chips: Money },
    AddChips { seat: Seat, chips: Money },
    Leave { seat: Seat },
    Bet { seat: Seat, wager: Wager },
    ClearBet { seat: Seat },
    Deal,
    Act { seat: Seat, action: Move, amount: Option<Money> },
}

impl From<Order> for Command {
    fn from(order: Order) -> Command {
        match order {
            Order::Sit { seat, chips } => Command::Sit { seat, chips },
            Order::AddChips { seat, chips } => Command::AddChips { seat, chips },
            Order::Leave { seat } => Command::Leave { seat },
            Order::Bet { seat, wager } => Command::Bet { seat, wager },
            Order::ClearBet { seat } => Command::ClearBet { seat },
            Order::Deal => Command::Deal,
            Order::Act { seat, action, amount } => {
                Command::Act { seat, action: Action::new(action, amount) }
            }
        }
    }
}

/// All that the players can see.
#[derive(Serialize, ToSchema)]
pub struct GameView {
    /// The rules in force.
    rules: Rules,
    /// The number of the latest round, from 1.
    round: u64,
    /// How far the round has come.
    phase: Phase,
    /// The cards left in the shoe.
    cards_left: usize,
    /// The dealer's hand.
    dealer: DealerView,
    /// The occupied seats, in the order of dealing.
    seats: Vec<GameSeat>,
    /// The open questions. Offers go to every seat at once; hands are played one at a time.
    prompts: Vec<GamePrompt>,
}

/// An occupied seat.
#[derive(Serialize, ToSchema)]
struct GameSeat {
    /// Which seat.
    seat: Seat,
    /// The chips in front of the seat, apart from its stakes.
    chips: Money,
    /// The stakes for the round on the felt, or for the coming one if there are no `hands`.
    wager: Option<Wager>,
    /// The stake on insurance.
    insurance: Money,
    /// The hands, in the order of play.
    hands: Vec<HandView>,
    /// The bets that have ended, and why.
    results: Vec<Settlement>,
}

/// A question that waits for a seat's answer.
#[derive(Serialize, ToSchema)]
struct GamePrompt {
    /// The seat that is asked.
    seat: Seat,
    /// What is asked.
    question: Question,
    /// Which of the seat's hands it is about, from 0.
    hand: usize,
    /// The moves that would be accepted.
    legal: Vec<Move>,
}

impl From<&Game> for GameView {
    fn from(game: &Game) -> GameView {
        let table = game.table();
        let seat = |(seat, spot): (Seat, &Spot)| GameSeat {
            seat,
            chips: spot.chips(),
            wager: spot.wager(),
            insurance: spot.insurance(),
            hands: spot.hands().iter().map(HandView::of).collect(),
            results: spot.settlements().to_vec(),
        };
        let prompt = |(seat, spot): (Seat, &Spot)| {
            let (question, hand) = spot.prompt()?;
            Some(GamePrompt { seat, question, hand, legal: table.legal(seat).collect() })
        };
        GameView {
            rules: table.rules().clone(),
            round: table.round(),
            phase: table.phase(),
            cards_left: game.shoe().remaining(),
            dealer: DealerView::of(table),
            seats: table.spots().map(seat).collect(),
            prompts: table.spots().filter_map(prompt).collect(),
        }
    }
}
