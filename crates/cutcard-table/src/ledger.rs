//! Double-entry books. Money only ever moves from one account to another, so all accounts sum to
//! zero, and every transfer follows from one recorded event.

use cutcard_core::{Event, Money, Seat};
use serde::Serialize;
use utoipa::ToSchema;

use crate::ids::{PlayerId, TableId};
use crate::record::{HouseEvent, PitEvent, TableEvent};

/// Somewhere that money can be.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, ToSchema)]
#[serde(tag = "account", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Account {
    /// Where play money comes from. It is below zero by all that has been given out.
    Cashier,
    /// What a player holds away from the tables.
    Balance { player: PlayerId },
    /// A player's chips at a table.
    Chips { table: TableId, player: PlayerId },
    /// A player's bets at a table that are not yet settled.
    Stakes { table: TableId, player: PlayerId },
    /// What a table has won from its players.
    Takings { table: TableId },
}

/// Why money moved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, ToSchema, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum TransferKind {
    /// A newcomer's bankroll.
    Grant,
    /// More for a player who had run out.
    TopUp,
    /// The pit boss's correction.
    Adjustment,
    /// From a balance to a seat.
    BuyIn,
    /// From a seat to a balance.
    CashOut,
    /// A bet put down.
    Stake,
    /// A bet taken back before the deal.
    Withdrawal,
    /// A settled bet's stake, taken in by the table.
    Collection,
    /// What the table paid on a settled bet, the stake included.
    Payout,
}

impl TransferKind {
    /// The word for it in a statement.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// Money that moved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
pub struct Transfer {
    /// The number of the event that caused it, in its table's chain or the house's.
    pub seq: u64,
    /// Why it moved.
    pub kind: TransferKind,
    /// The account that gave it.
    pub from: Account,
    /// The account that got it.
    pub to: Account,
    /// How much; always above zero.
    pub amount: Money,
}

impl Transfer {
    /// The two changes of balance, which cancel.
    pub fn postings(&self) -> [(Account, Money); 2] {
        [(self.from, -self.amount), (self.to, self.amount)]
    }

    /// The change to a player's balance, if this transfer makes one.
    pub fn balance_change(&self) -> Option<(PlayerId, Money)> {
        self.postings().into_iter().find_map(|posting| match posting {
            (Account::Balance { player }, change) => Some((player, change)),
            _ => None,
        })
    }

    /// The transfer that event number `seq` of the house's chain makes, if it makes one.
    pub fn of_house_event(seq: u64, event: &HouseEvent) -> Option<Transfer> {
        let (kind, player, amount) = match *event {
            HouseEvent::PlayerJoined { player, grant, .. } => (TransferKind::Grant, player, grant),
            HouseEvent::ToppedUp { player, amount } => (TransferKind::TopUp, player, amount),
            HouseEvent::Adjusted { player, amount, .. } => {
                (TransferKind::Adjustment, player, amount)
            }
            _ => return None,
        };
        Transfer::new(seq, kind, Account::Cashier, Account::Balance { player }, amount)
    }

    /// A negative amount moves the other way, and nothing is no transfer.
    fn new(
        seq: u64,
        kind: TransferKind,
        from: Account,
        to: Account,
        amount: Money,
    ) -> Option<Transfer> {
        let (from, to, amount) =
            if amount < Money::ZERO { (to, from, -amount) } else { (from, to, amount) };
        (!amount.is_zero()).then_some(Transfer { seq, kind, from, to, amount })
    }
}

/// Turns one table's events into transfers.
#[derive(Debug, Clone)]
pub struct TableLedger {
    table: TableId,
    /// Each seat's player, and the wager that they could still take back.
    seats: [Option<(PlayerId, Money)>; Seat::COUNT],
}

impl TableLedger {
    /// The books of a table with nobody seated.
    pub fn new(table: TableId) -> TableLedger {
        TableLedger { table, seats: [None; Seat::COUNT] }
    }

    /// Adds to `transfers` those that event number `seq` makes. It must see every event, in order,
    /// from the table's opening or from a checkpoint. A room's chips are not money, and make none.
    pub fn post(&mut self, seq: u64, event: &TableEvent, transfers: &mut Vec<Transfer>) {
        match event {
            _ if self.table.is_in_a_room() => {}
            TableEvent::Pit(PitEvent::SeatTaken { seat, occupant }) => {
                self.seats[seat.index()] = Some((occupant.player, Money::ZERO));
            }
            TableEvent::Pit(PitEvent::Checkpoint(checkpoint)) => {
                for held in &checkpoint.seats {
                    let undealt = held.wager.unwrap_or_default().total();
                    self.seats[held.seat.index()] = Some((held.occupant.player, undealt));
                }
            }
            TableEvent::Game(Event::RoundStarted { .. }) => {
                self.seats.iter_mut().flatten().for_each(|(_, undealt)| *undealt = Money::ZERO);
            }
            TableEvent::Game(event) => {
                transfers.extend(self.moves(seq, event).into_iter().flatten().flatten())
            }
            TableEvent::Pit(_) => {}
        }
    }

    fn moves(&mut self, seq: u64, event: &Event) -> Option<[Option<Transfer>; 2]> {
        use TransferKind::*;
        let (table, (player, undealt)) = (self.table, self.seats[event.seat()?.index()].as_mut()?);
        let player = *player;
        let (balance, takings) = (Account::Balance { player }, Account::Takings { table });
        let (chips, stakes) = (Account::Chips { table, player }, Account::Stakes { table, player });
        let moved = |kind, from, to, amount| Transfer::new(seq, kind, from, to, amount);
        let mut replace_wager =
            |next| moved(Withdrawal, stakes, chips, std::mem::replace(undealt, next));
        Some(match *event {
            Event::Seated { chips: amount, .. } | Event::ChipsAdded { chips: amount, .. } => {
                [moved(BuyIn, balance, chips, amount), None]
            }
            Event::Left { chips: amount, .. } => {
                [replace_wager(Money::ZERO), moved(CashOut, chips, balance, amount)]
            }
            Event::BetPlaced { wager, .. } => {
                [replace_wager(wager.total()), moved(Stake, chips, stakes, wager.total())]
            }
            Event::BetCleared { .. } => [replace_wager(Money::ZERO), None],
            Event::Acted { stake, .. } => [moved(Stake, chips, stakes, stake), None],
            Event::Settled(bet) => [
                moved(Collection, stakes, takings, bet.stake),
                moved(Payout, takings, chips, bet.paid),
            ],
            _ => [None, None],
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cashier_funds_a_top_up_and_takes_back_a_negative_adjustment() {
        let (player, amount) = (PlayerId(2), Money::units(900));
        let (cashier, balance) = (Account::Cashier, Account::Balance { player });
        let moved = |event| {
            Transfer::of_house_event(7, &event)
                .map(|it| (it.kind.name(), it.from, it.to, it.amount))
        };
        let topped_up = HouseEvent::ToppedUp { player, amount };
        assert_eq!(moved(topped_up), Some(("top_up", cashier, balance, amount)));
        let adjusted = |amount| HouseEvent::Adjusted { player, amount, reason: "a slip".into() };
        assert_eq!(moved(adjusted(-amount)), Some(("adjustment", balance, cashier, amount)));
        assert_eq!(moved(adjusted(Money::ZERO)), None);
    }
}
