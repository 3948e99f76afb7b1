//! What the house knows of a seat and others may not: a room's bets, and moves that are made early.
//!
//! Each is in the record from the start, in an [`Envelope`] whose key follows from one of the
//! house's seeds. So it is as durable as any event, and needs no storage of its own.

use cutcard_core::{Move, Seat, Wager};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::HouseTable;
use super::step::Step;
use crate::bytes::Hash;
use crate::error::Error;
use crate::fairness::HouseSeed;
use crate::ids::PlayerId;
use crate::record::{Envelope, PitEvent};

/// What is in a seat's envelope. It cannot be serialised or logged by accident.
#[derive(Clone, Copy, derive_more::Debug)]
#[debug("Secret(..)")]
pub(super) struct Secret {
    key: Hash,
    contents: Contents,
}

#[derive(Clone, Copy)]
enum Contents {
    Bet(Wager),
    Move(Move),
}

/// What only one player may know of a table.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct OwnSecrets {
    /// The number of the last event that this includes.
    pub seq: u64,
    /// Their sealed bets, in a room.
    pub bets: Vec<OwnBet>,
    /// The moves that they have chosen early.
    pub moves: Vec<OwnMove>,
}

/// A sealed bet.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct OwnBet {
    /// Whose it is.
    pub seat: Seat,
    /// The stakes.
    pub wager: Wager,
}

/// A move that waits for its turn.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct OwnMove {
    /// Whose it is.
    pub seat: Seat,
    /// The move.
    pub action: Move,
}

impl HouseTable {
    /// What this player alone may know.
    pub fn secrets_of(&self, player: PlayerId) -> OwnSecrets {
        let seats = self.seats_of(player);
        let bet = |&seat| Some(OwnBet { seat, wager: self.sealed_bet(seat)? });
        let early = |&seat| Some(OwnMove { seat, action: self.sealed_move(seat)? });
        let (bets, moves) = (seats.iter().filter_map(bet), seats.iter().filter_map(early));
        OwnSecrets { seq: self.seq, bets: bets.collect(), moves: moves.collect() }
    }

    pub(super) fn sealed_bet(&self, seat: Seat) -> Option<Wager> {
        let Contents::Bet(wager) = self.sitter(seat)?.secret?.contents else { return None };
        Some(wager)
    }

    pub(super) fn sealed_move(&self, seat: Seat) -> Option<Move> {
        let Contents::Move(chosen) = self.sitter(seat)?.secret?.contents else { return None };
        Some(chosen)
    }

    /// The key of event number `seq`. A house that is put back to a backup uses numbers again, so
    /// the time is part of it.
    fn key(&self, seed: Option<HouseSeed>, seq: u64) -> Option<Hash> {
        Some(seed?.key_for(format_args!("cutcard-envelope-1 {seq} {}", self.clocks.now.0)))
    }

    /// A shoe's seed is secret for as long as a hand lasts. A bet may outlast its shoe.
    fn move_key(&self, seq: u64) -> Option<Hash> {
        self.key(self.shoes.in_play.as_ref().map(|shoe| shoe.seed), seq)
    }

    /// The secret of the latest event, which sealed a bet.
    pub(super) fn open_bet(&self, envelope: Envelope) -> Option<Secret> {
        let key = self.key(self.sealing_seed, self.seq)?;
        Some(Secret { key, contents: Contents::Bet(envelope.bet(self.game().rules(), key)?) })
    }

    /// The secret of the latest event, which sealed a move.
    pub(super) fn open_move(&self, envelope: Envelope) -> Option<Secret> {
        let key = self.move_key(self.seq)?;
        Some(Secret { key, contents: Contents::Move(envelope.chosen(key)?) })
    }
}

impl Step {
    pub(super) fn seal_bet(&mut self, seat: Seat, wager: Wager) -> Result<(), Error> {
        let key =
            self.table.key(self.table.sealing_seed, self.table.seq + 1).ok_or_else(no_seed)?;
        let envelope = Envelope::of_bet(wager, self.table.game().rules(), key);
        self.emit(PitEvent::BetSealed { seat, envelope });
        Ok(())
    }

    pub(super) fn seal_move(&mut self, seat: Seat, chosen: Move) -> Result<(), Error> {
        let key = self.table.move_key(self.table.seq + 1).ok_or_else(no_seed)?;
        self.emit(PitEvent::MoveSealed { seat, envelope: Envelope::of_move(chosen, key) });
        Ok(())
    }

    /// Shows the key of a seat's envelope. What it held must follow.
    pub(super) fn unseal(&mut self, seat: Seat) {
        if let Some(Secret { key, .. }) = self.table.sitter(seat).and_then(|it| it.secret) {
            self.emit(PitEvent::Unsealed { seat, key });
        }
    }
}

fn no_seed() -> Error {
    Error::damaged("the table has no seed to seal with")
}
