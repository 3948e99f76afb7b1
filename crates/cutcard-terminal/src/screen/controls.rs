//! What the screen remembers between keys: the stake being typed, the open sheet and the remarks.

use std::cell::Cell;
use std::collections::VecDeque;

use cutcard_core::{BetKind, Money, Rules, Seat, Wager};
use cutcard_table::Listing;

use crate::session::{Moment, Remark, Session, Tone};

const MOST_REMARKS: usize = 200;
const LONGEST_AMOUNT: usize = 12;

/// What lies over the table.
pub(super) enum Sheet {
    /// The help, from this line on. Drawing it keeps that within its length.
    Help(Cell<usize>),
    History,
    Standings(Vec<String>),
    Tables {
        tables: Vec<Listing>,
        chosen: usize,
    },
}

#[derive(Default)]
pub(super) struct Controls {
    pub(super) has_quit: bool,
    pub(super) sheet: Option<Sheet>,
    /// The digits of a stake, or of a smaller double or insurance.
    pub(super) typed: String,
    pub(super) remarks: VecDeque<Remark>,
    /// Which of the stakes the keys change.
    field: usize,
    /// The round and the prompt that `typed` was meant for.
    typed_at: (u64, Option<u64>),
}

impl Controls {
    /// Keeps up with the session, and says whether it had anything to say.
    pub(super) fn follow(&mut self, session: &mut Session) -> bool {
        let turn = match session.moment() {
            Moment::Asked(prompt) => Some(prompt.turn),
            _ => None,
        };
        let now = (session.view().round, turn);
        let then = std::mem::replace(&mut self.typed_at, now);
        if then != now {
            self.typed.clear();
        }
        if then.0 != now.0 {
            // The next number typed is an ante, as whoever types it expects.
            self.field = 0;
        }
        let remarks = session.take_remarks();
        let has_news = !remarks.is_empty();
        self.remarks.extend(remarks);
        self.remarks.drain(..self.remarks.len().saturating_sub(MOST_REMARKS));
        has_news
    }

    /// What has been said in this round that the felt does not show, oldest first.
    pub(super) fn news(&self) -> impl Iterator<Item = &Remark> {
        let start = self.remarks.iter().rposition(|remark| remark.tone == Tone::Heading);
        let of_the_round = self.remarks.iter().skip(start.map_or(0, |start| start + 1));
        of_the_round.filter(|remark| remark.tone != Tone::Visible)
    }

    /// The stake that the keys change.
    pub(super) fn field(&self, session: &Session) -> Option<(Seat, BetKind)> {
        let fields = fields(session);
        fields.get(self.field).or(fields.first()).copied()
    }

    pub(super) fn move_field(&mut self, session: &Session, is_forward: bool) {
        let count = fields(session).len().max(1);
        self.field = (self.field + if is_forward { 1 } else { count - 1 }) % count;
        self.typed.clear();
    }

    /// Adds a digit or a point, if that still makes an amount.
    pub(super) fn type_mark(&mut self, mark: char) {
        self.typed.push(mark);
        if self.typed.len() > LONGEST_AMOUNT || self.amount().is_none() {
            self.typed.pop();
        }
    }

    pub(super) fn amount(&self) -> Option<Money> {
        self.typed.strip_suffix('.').unwrap_or(&self.typed).parse().ok()
    }

    /// Changes the chosen stake, given its present amount, and the least and the most allowed.
    pub(super) fn restake(
        &self,
        session: &mut Session,
        to: impl FnOnce(Money, Money, Money) -> Money,
    ) {
        let Some((seat, bet)) = self.field(session) else { return };
        let (mut plan, rules) = (session.plan(seat), &session.view().rules);
        let (least, most) = match bet {
            BetKind::Ante => (rules.min_bet, rules.max_bet),
            _ => (rules.min_side_bet, rules.max_side_bet),
        };
        let stake = to(stake(plan, bet), least, most);
        match bet {
            BetKind::Side(bet) => plan.side = plan.side.with(bet, stake).unwrap_or(plan.side),
            _ => plan.ante = stake,
        }
        session.set_plan(seat, plan);
    }
}

pub(super) fn stake(wager: Wager, bet: BetKind) -> Money {
    if let BetKind::Side(bet) = bet { wager.side.on(bet) } else { wager.ante }
}

/// The bets that a table takes before the deal.
pub(super) fn bets(rules: &Rules) -> impl Iterator<Item = BetKind> {
    [BetKind::Ante].into_iter().chain(rules.side_bets.keys().copied().map(BetKind::Side))
}

fn fields(session: &Session) -> Vec<(Seat, BetKind)> {
    let of_seat = |seat| bets(&session.view().rules).map(move |bet| (seat, bet));
    session.own_seats().flat_map(|own| of_seat(own.seat)).collect()
}
