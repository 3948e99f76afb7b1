//! Making a table's view.

use std::collections::BTreeMap;

use cutcard_core::{Money, Move, Phase, PlayedHand, Seat, Spot, Table};

use super::view::{DealerView, HandView, Prompt, RoomTableView, SeatView, Unavailable, View};
use super::{HouseTable, Sitter, Status};
use crate::error::Error;
use crate::ids::PlayerId;
use crate::record::Occupant;

impl HouseTable {
    /// The table as anyone may see it.
    pub fn view(&self) -> View {
        self.view_within(|_, _| Ok(()))
    }

    /// The view, where `admit` refuses each stake that would pass a player's own limits.
    pub fn view_within(&self, admit: impl Fn(PlayerId, Money) -> Result<(), Error>) -> View {
        let between_rounds =
            self.game().phase() == Phase::RoundComplete && self.clocks.bets_open.is_none();
        let early = self.early_moves();
        let seat_view = |(seat, sitter)| self.seat_view(seat, sitter, early(seat));
        let prompt = |(seat, sitter)| self.prompt(seat, sitter, &admit);
        View {
            id: self.id,
            name: self.name.clone(),
            seq: self.seq,
            version: self.version(),
            round: self.game().round(),
            phase: if between_rounds { Phase::WaitingForBets } else { self.game().phase() },
            status: self.status,
            rules: self.game().rules().clone(),
            next_rules: self.next_rules.clone(),
            timing: self.timing,
            predictable: self.shoes.are_predictable(),
            owner: self.owner,
            deal_at: self.deal_deadline(),
            shoe: self.shoes.view(self.game().rules()),
            dealer: DealerView::of(self.game()),
            seats: self.sitters().filter_map(seat_view).collect(),
            spare_seats: self.spare_seats(),
            prompts: self.sitters().filter_map(prompt).collect(),
            queue: self.queue.0.clone(),
            room: self.tournament.as_ref().map(|tournament| {
                let is_next = !self.game().phase().in_round() && self.status != Status::Closed;
                let next = tournament.next_button(self.game()).filter(|_| is_next);
                let (hands, button) = (tournament.terms.hands, next.or(self.game().button()));
                RoomTableView { hands, button, held: self.is_held() }
            }),
        }
    }

    fn seat_view(&self, seat: Seat, sitter: &Sitter, early: Vec<Offer>) -> Option<SeatView> {
        let Occupant { player: player_id, ref name, .. } = sitter.occupant;
        let (chips, wager, insurance, hands, results) = Default::default();
        let view = SeatView {
            seat,
            player: name.clone(),
            player_id,
            bot: sitter.is_bot(),
            chips,
            ready: sitter.ready,
            leaving: sitter.leaving.is_some(),
            away: sitter.away,
            out: self.is_out(seat),
            sealed: sitter.secret.is_some(),
            early: early.iter().map(|&(chosen, _)| chosen).collect(),
            early_free: free_among(&early),
            wager,
            insurance,
            hands,
            results,
        };
        Some(view.showing(self.game().spot(seat)?))
    }

    fn prompt(
        &self,
        seat: Seat,
        sitter: &Sitter,
        admit: impl Fn(PlayerId, Money) -> Result<(), Error>,
    ) -> Option<Prompt> {
        let admit = |stake| admit(sitter.occupant.player, stake).map(|()| stake);
        let (question, hand) = self.game().spot(seat)?.prompt()?;
        let (mut offers, mut unavailable) = (Vec::new(), BTreeMap::new());
        for &chosen in question.moves() {
            match self.game().check(seat, chosen.into()).map_err(Error::from).and_then(admit) {
                Ok(stake) => offers.push((chosen, stake)),
                Err(refusal) => {
                    let (error, message) = (refusal.code().to_owned(), refusal.to_string());
                    unavailable.insert(chosen, Unavailable { error, message });
                }
            }
        }
        let (turn, deadline) = (sitter.turn, self.answer_deadline(sitter));
        let (legal, free) =
            (offers.iter().map(|&(chosen, _)| chosen).collect(), free_among(&offers));
        let stakes = offers.into_iter().filter(|(_, stake)| !stake.is_zero()).collect();
        Some(Prompt { seat, turn, question, hand, legal, stakes, free, unavailable, deadline })
    }
}

/// A legal move, and what it would take from the seat's chips.
pub(super) type Offer = (Move, Money);

fn free_among(offers: &[Offer]) -> Vec<Move> {
    let is_free =
        |(chosen, stake): &&Offer| matches!(chosen, Move::Double | Move::Split) && stake.is_zero();
    offers.iter().filter(is_free).map(|&(chosen, _)| chosen).collect()
}

impl SeatView {
    pub(super) fn showing(self, spot: &Spot) -> SeatView {
        let hands = spot.hands().iter().map(HandView::of);
        let (chips, wager, insurance) = (spot.chips(), spot.wager(), spot.insurance());
        let results = spot.settlements().to_vec();
        SeatView { chips, wager, insurance, hands: hands.collect(), results, ..self }
    }
}

impl HandView {
    /// A hand on the felt.
    pub fn of(hand: &PlayedHand) -> HandView {
        let stakes =
            [(Move::Split, hand.stake, hand.free), (Move::Double, hand.double, hand.free_double)];
        HandView {
            cards: hand.cards.cards().to_vec(),
            total: hand.cards.total(),
            soft: hand.cards.is_soft(),
            natural: hand.is_natural(),
            bet: stakes.iter().filter(|(.., is_free)| !is_free).map(|&(_, stake, _)| stake).sum(),
            free: stakes.iter().filter(|(.., is_free)| *is_free).map(|&(made, ..)| made).collect(),
            doubles: hand.doubles(),
            ended_by: hand.ended_by,
        }
    }
}

impl DealerView {
    /// The dealer's hand at a table.
    pub fn of(game: &Table) -> DealerView {
        let (hand, face_down) = (game.dealer_hand(), game.hole_card_down().then_some(None));
        let cards = hand.cards().iter().copied().map(Some).chain(face_down).collect();
        DealerView { cards, total: hand.total(), soft: hand.is_soft() }
    }
}
