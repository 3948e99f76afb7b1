//! A table as anyone may see it.

use std::collections::BTreeMap;
use std::sync::Arc;

use cutcard_core::{Card, Money, Move, Phase, Question, Rules, Seat, Settlement, Wager};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::Status;
use super::settings::{any_known_rules, known_rules};
use crate::bytes::Hash;
use crate::clock::Millis;
use crate::ids::{PlayerId, TableId};
use crate::record::{Head, PublicEvent, Timing, Waiter};

/// Some of a table's events, all of them durable.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Update {
    /// The events, in order.
    #[schema(value_type = Vec<PublicEvent>)]
    pub events: Arc<[Box<RawValue>]>,
    /// The signed head of the table's chain at the last of them: the player's receipt.
    pub head: Head,
    /// The server's time, against which to read deadlines.
    pub now: Millis,
    /// The table after these events, where it was asked for and they are the latest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<View>)]
    pub view: Option<Arc<View>>,
}

/// Everything on and around the felt. It has no room for a card that is face down.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct View {
    /// The table's id.
    pub id: TableId,
    /// The name on its sign.
    pub name: String,
    /// The number of the last event that this view includes.
    pub seq: u64,
    /// A number that changes with the name, timers, rules or status. An order may quote it.
    #[serde(default)]
    #[schema(required)]
    pub version: u64,
    /// The number of the latest round.
    pub round: u64,
    /// How far the round has come. A finished round's cards stay on view until the next bet.
    pub phase: Phase,
    /// Whether rounds are being dealt.
    pub status: Status,
    /// The rules in force.
    #[serde(deserialize_with = "known_rules")]
    pub rules: Rules,
    /// Rules that wait for the next round or shoe.
    #[serde(deserialize_with = "any_known_rules")]
    pub next_rules: Option<Rules>,
    /// The timers and the pace.
    #[serde(flatten)]
    pub timing: Timing,
    /// Whether the cards follow from a `--seed`, so that they could be known in advance.
    pub predictable: bool,
    /// Whose practice table this is; `null` at a table of the house.
    pub owner: Option<PlayerId>,
    /// When the cards come, ready or not.
    pub deal_at: Option<Millis>,
    /// The shoe.
    pub shoe: ShoeView,
    /// The dealer's hand.
    pub dealer: DealerView,
    /// The occupied seats.
    pub seats: Vec<SeatView>,
    /// At a full table, the seats that players with several would give up to a newcomer.
    #[serde(default)]
    #[schema(required)]
    pub spare_seats: Vec<Seat>,
    /// The open questions.
    pub prompts: Vec<Prompt>,
    /// Those who wait for a seat, from the front.
    #[serde(default)]
    #[schema(required)]
    pub queue: Vec<Waiter>,
    /// What a room's table plays for; `null` at any other.
    #[serde(default)]
    pub room: Option<RoomTableView>,
}

impl View {
    /// Whether its chips are its players' money, which those of practice and of a room are not.
    pub fn is_for_money(&self) -> bool {
        self.owner.is_none() && self.room.is_none()
    }
}

/// What a table has by being a room's. The room's code is not here, as that lets people in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct RoomTableView {
    /// How many hands are dealt in all.
    pub hands: u64,
    /// The seat that goes first in the hand in progress, or else in the coming one.
    pub button: Option<Seat>,
    /// Whether the table waits for the others, before the last hand.
    pub held: bool,
}

/// The shoe in play, or the one that the next deal will shuffle.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct ShoeView {
    /// Its number at this table.
    pub number: u64,
    /// The cards that have left it, the burn included.
    pub dealt: usize,
    /// The cards still in it.
    pub remaining: usize,
    /// How many cards lie in front of the cut card.
    pub cut: usize,
    /// The house's commitment to it.
    pub commitment: Hash,
    /// The commitment that is open for seeds, which is the same until the first deal.
    pub next_commitment: Hash,
    /// The players who have given a seed for `next_commitment`.
    pub seeded_by: Vec<PlayerId>,
}

/// The dealer's hand.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct DealerView {
    /// The cards, with `null` for one that is face down.
    pub cards: Vec<Option<Card>>,
    /// The total of those that are face up.
    pub total: u8,
    /// Whether an ace counts 11.
    pub soft: bool,
}

/// An occupied seat.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct SeatView {
    /// Which seat.
    pub seat: Seat,
    /// The player's name.
    pub player: String,
    /// The player's number.
    pub player_id: PlayerId,
    /// Whether the player is a bot.
    pub bot: bool,
    /// The chips in front of the seat, apart from its stakes.
    pub chips: Money,
    /// Whether the player has finished betting.
    pub ready: bool,
    /// Whether the seat will be cashed out when its round is over.
    pub leaving: bool,
    /// Whether the player is away, so that nobody waits for them.
    #[serde(default)]
    #[schema(required)]
    pub away: bool,
    /// Whether the player has gone out of a room's tournament.
    #[serde(default)]
    #[schema(required)]
    pub out: bool,
    /// Whether the seat has a move chosen early or, between a room's hands, a hidden bet.
    #[serde(default)]
    #[schema(required)]
    pub sealed: bool,
    /// The moves that the seat may choose early, while its turn is to come.
    #[serde(default)]
    #[schema(required)]
    pub early: Vec<Move>,
    /// Those of them whose stake the house would put up. Left out if there are none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub early_free: Vec<Move>,
    /// The stakes for the round on the felt, or for the coming one if there are no `hands`.
    pub wager: Option<Wager>,
    /// The stake on insurance.
    pub insurance: Money,
    /// The hands, in the order of play.
    pub hands: Vec<HandView>,
    /// The bets that have ended, and why.
    pub results: Vec<Settlement>,
}

/// One of a seat's hands.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct HandView {
    /// The cards.
    pub cards: Vec<Card>,
    /// Their best total.
    pub total: u8,
    /// Whether an ace counts 11.
    pub soft: bool,
    /// Whether the hand is a natural.
    pub natural: bool,
    /// All that the player has staked on the hand, doubles included.
    pub bet: Money,
    /// The moves for which the house has put a stake on the hand, each as large as the ante: `split`,
    /// `double` or both. Left out if there are none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub free: Vec<Move>,
    /// How many times the hand has doubled. Left out if it has not.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub doubles: u8,
    /// The move after which the hand could hit no more, or a later stand or rescue.
    pub ended_by: Option<Move>,
}

fn is_zero(count: &u8) -> bool {
    *count == 0
}

/// A question that waits for a seat's answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Prompt {
    /// The seat that is asked.
    pub seat: Seat,
    /// The number that the answer must quote.
    pub turn: u64,
    /// What is asked.
    pub question: Question,
    /// Which of the seat's hands it is about, from 0.
    pub hand: usize,
    /// The moves that would be accepted.
    pub legal: Vec<Move>,
    /// What each legal move that costs chips would put down, if no amount is named.
    pub stakes: BTreeMap<Move, Money>,
    /// The legal moves whose stake the house would put up. Left out if there are none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub free: Vec<Move>,
    /// Why each of the other moves would be refused.
    pub unavailable: BTreeMap<Move, Unavailable>,
    /// When the seat stands or declines by itself.
    pub deadline: Option<Millis>,
}

/// Why a move would be refused.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Unavailable {
    /// `illegal_action`, `insufficient_chips` where more chips would allow it, or `loss_limit`.
    pub error: String,
    /// The reason, worded for the player.
    pub message: String,
}
