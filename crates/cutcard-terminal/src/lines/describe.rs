//! The table, and what it is waiting for, in sentences.

use cutcard_core::{BetKind, Card, Move, Question, Rules};
use cutcard_table::{HandView, Prompt, SeatView};

use crate::session::{Moment, Session, open_side_bets};
use crate::words;

/// What the player may do now, if it is worth saying.
pub(super) fn cue(session: &Session) -> Option<String> {
    let cue = match session.moment() {
        Moment::Dealing | Moment::Waiting(_) | Moment::Paused => return None,
        Moment::Reconnecting(_) => "The connection is lost. Trying again.".to_owned(),
        Moment::Watching(why) => why.to_owned(),
        Moment::Closed if session.is_room_over() => return None,
        Moment::Closed => "This table is closed. Type tables to see the others.".to_owned(),
        Moment::Unseated | Moment::Betting if session.is_broke() => {
            format!("You have {}, which is less than a bet. Type top-up.", session.bankroll())
        }
        Moment::Unseated => "You are watching. Type sit to play.".to_owned(),
        Moment::Ready => "Waiting for the other players to bet.".to_owned(),
        Moment::Betting if session.own_seats().any(|own| has_bet(own) || own.sealed) => {
            "Type deal when ready.".to_owned()
        }
        Moment::Betting => {
            let ante = session.plan(session.own_seats().next()?.seat).ante;
            format!("You have {}. Type a bet, or deal to bet {ante}.", session.bankroll())
        }
        Moment::Asked(prompt) => question(session, prompt)?,
    };
    Some(cue)
}

fn has_bet(sitter: &SeatView) -> bool {
    sitter.wager.is_some() && sitter.hands.is_empty()
}

fn question(session: &Session, prompt: &Prompt) -> Option<String> {
    let sitter = session.own_seats().find(|own| own.seat == prompt.seat)?;
    let place = match (sitter.hands.len(), session.own_seats().count()) {
        (1, 1) => "You".to_owned(),
        (1, _) => format!("In seat {} you", prompt.seat),
        (hands, _) => format!("In seat {}, hand {} of {hands}, you", prompt.seat, prompt.hand + 1),
    };
    let total = words::hand_total(sitter.hands.get(prompt.hand)?);
    let upcard = words::card((*session.view().dealer.cards.first()?)?);
    let asked = match prompt.question {
        Question::Insurance => {
            format!("Insure for {}, yes or no", session.full_stake(prompt, Move::Insure))
        }
        Question::EvenMoney => "Take even money, yes or no".to_owned(),
        Question::EarlySurrender => "Surrender before the dealer peeks, yes or no".to_owned(),
        play => {
            let open = play.moves().iter().filter(|&&it| session.why_not(prompt, it).is_none());
            let offer = |&chosen: &Move| match session.cost_of_doubled(prompt, chosen) {
                Some(cost) => {
                    format!("{} for {}", session.name_of(prompt, chosen), cost.max(-cost))
                }
                None => session.name_of(prompt, chosen),
            };
            words::capitalised(&words::listed(&Vec::from_iter(open.map(offer)), "or"))
        }
    };
    Some(format!("{place} have {total} against {upcard}. {asked}?"))
}

/// Everything that someone who can see the felt would know.
pub(super) fn table(session: &Session) -> Vec<String> {
    let view = session.view();
    let (shoe, limits) = (view.shoe.remaining, words::limits(&view.rules));
    let mut lines = vec![format!(
        "Table {}, {}. Bets are from {limits}. The shoe holds {shoe} cards.",
        view.id, view.name
    )];
    lines.extend(view.owner.map(|_| "This is a practice table, with free chips.".to_owned()));
    lines.extend(view.predictable.then(|| "Its cards follow from a seed.".to_owned()));
    let shown: Vec<Card> = view.dealer.cards.iter().flatten().copied().collect();
    if !shown.is_empty() {
        let total = words::dealer_total(view);
        lines.push(format!("The dealer shows {}: {total}.", cards(&shown)));
    }
    lines.extend(
        view.seats
            .iter()
            .map(|sitter| seat(sitter, sitter.player_id == session.me.id, &view.rules)),
    );
    lines
}

fn seat(sitter: &SeatView, is_mine: bool, rules: &Rules) -> String {
    let who = match (is_mine, sitter.bot) {
        (true, _) => "is yours".to_owned(),
        (false, true) => format!("({}, a bot) is taken", sitter.player),
        (false, false) => format!("({}) is taken", sitter.player),
    };
    let hand = |hand: &HandView| {
        let own = (!hand.bet.is_zero()).then(|| hand.bet.to_string());
        let stakes = own.into_iter().chain(hand.free.iter().map(|made| format!("a free {made}")));
        let stakes = words::capitalised(&words::listed(&Vec::from_iter(stakes), "and"));
        format!(" {stakes} on {}: {}.", cards(&hand.cards), words::hand_total(hand))
    };
    let open = |(bet, stake)| format!(" {stake} waits on {}.", rules.name_of(BetKind::Side(bet)));
    let stakes = match sitter.wager {
        Some(wager) if has_bet(sitter) => format!(" It bets {}.", wager.total()),
        _ => sitter.hands.iter().map(hand).chain(open_side_bets(sitter).map(open)).collect(),
    };
    format!("Seat {} {who}, with {} in chips.{stakes}", sitter.seat, sitter.chips)
}

fn cards(cards: &[Card]) -> String {
    words::listed(&Vec::from_iter(cards.iter().copied().map(words::card)), "and")
}
