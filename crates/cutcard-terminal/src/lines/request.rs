//! What a typed line asks for.

use cutcard_core::{Money, Move, Rules, Seat, Wager};

use crate::game;
use crate::session::{Intent, REACTIONS};

pub(super) const HELP: &str = "\
bet 25: put down a bet. Add \"seat 3\" for one seat, or a side bet as \"rules\" writes it and its stake.
deal: deal, with the last bet. \"deal 25\", or just \"25\", bets and deals.
clear: take back your bets.
hit, stand, double, split, surrender: play a hand, or choose before your turn. For short: h, s, d, p, r.
free double, free split, redouble, rescue: the same moves, but only where they go by those names.
yes, no: answer an offer. \"insure 2.50\" and \"double 5\" stake less than the most.
coach: the best move, what each is worth, and the count.
look, rules, tables: describe the table, its rules, or the other tables.
sit, leave: take another seat or give one up. Either may have a seat's number.
table 2: move to a table, by its number or name.
nice, wow, ha, ouch, luck: react. \"mute\" hides reactions, or shows them again.
standings: who is ahead, in a room.
top-up: go back up to 1000.00 when you are short.
quit: stop playing.";

#[derive(Debug, PartialEq)]
pub(super) enum Request {
    Play(Intent),
    Look,
    Rules,
    Tables,
    Standings,
    Help,
    Quit,
}

/// Reads a line. One that is blank or a comment asks for nothing.
pub(super) fn read(line: &str, rules: &Rules) -> Result<Option<Request>, String> {
    let line = line.to_lowercase();
    let words: Vec<&str> = line.split_whitespace().take_while(|it| !it.starts_with('#')).collect();
    let answer = |chosen, amount| Request::Play(Intent::Answer(chosen, amount));
    let by_name = |chosen| Request::Play(Intent::AnswerAs(chosen, words.join(" ")));
    Ok(Some(match words[..] {
        [] => return Ok(None),
        ["hit" | "h"] => answer(Move::Hit, None),
        ["stand" | "s"] => answer(Move::Stand, None),
        ["split" | "p"] => answer(Move::Split, None),
        ["surrender" | "r"] => answer(Move::Surrender, None),
        ["free", "double"] | ["redouble"] => by_name(Move::Double),
        ["free", "split"] => by_name(Move::Split),
        ["rescue"] => by_name(Move::Surrender),
        ["even" | "e" | "even-money" | "even_money"] | ["even", "money"] => {
            answer(Move::EvenMoney, None)
        }
        ["no" | "n" | "decline"] => answer(Move::Decline, None),
        ["double" | "d", ref rest @ ..] => answer(Move::Double, optional(rest, amount)?),
        ["insure" | "insurance" | "i", ref rest @ ..] => {
            answer(Move::Insure, optional(rest, amount)?)
        }
        ["yes" | "y", ref rest @ ..] => Request::Play(Intent::Accept(optional(rest, amount)?)),
        ["deal"] => Request::Play(Intent::Deal),
        ["deal", ref rest @ ..] => bet(rest, rules, Intent::BetAndDeal)?,
        ["bet" | "b", ref rest @ ..] => bet(rest, rules, Intent::Bet)?,
        [first, ..] if first.starts_with(|mark: char| mark.is_ascii_digit()) => {
            bet(&words, rules, Intent::BetAndDeal)?
        }
        ["clear"] => Request::Play(Intent::ClearBets),
        ["sit", ref rest @ ..] => Request::Play(Intent::Sit(optional(rest, seat)?)),
        ["leave", ref rest @ ..] => Request::Play(Intent::Leave(optional(rest, seat)?)),
        ["top-up" | "topup"] | ["top", "up"] => Request::Play(Intent::TopUp),
        ["coach" | "c" | "hint"] => Request::Play(Intent::Coach),
        ["tables" | "table"] => Request::Tables,
        ["table", ref name @ ..] => Request::Play(Intent::GoTo(name.join(" "))),
        [word] if let Some(&(reaction, _)) = REACTIONS.iter().find(|(_, it)| *it == word) => {
            Request::Play(Intent::React(reaction))
        }
        ["mute"] => Request::Play(Intent::Mute),
        ["standings"] => Request::Standings,
        ["look" | "l"] => Request::Look,
        ["rules"] => Request::Rules,
        ["help" | "?"] => Request::Help,
        ["quit" | "q" | "exit"] => Request::Quit,
        _ => return Err(format!("\"{:.40}\" is not a command; help lists them", line.trim())),
    }))
}

fn bet(
    words: &[&str],
    rules: &Rules,
    intent: fn(Option<Seat>, Wager) -> Intent,
) -> Result<Request, String> {
    const FORM: &str =
        "write a bet as: bet 25, then any side bet and its stake, then seat 3 for one seat";
    let (ante, rest) = words.split_first().ok_or(FORM)?;
    let (mut only, mut wager) = (None, Wager::ante(amount(ante)?));
    for part in rest.chunks(2) {
        match *part {
            ["seat", number] => only = Some(seat(number)?),
            [name, stake] if let Some(bet) = game::side_bet(rules, name) => {
                wager.side = wager.side.with(bet, amount(stake)?).map_err(|it| it.to_string())?;
            }
            _ => return Err(FORM.to_owned()),
        }
    }
    Ok(Request::Play(intent(only, wager)))
}

fn optional<T>(words: &[&str], read: fn(&str) -> Result<T, String>) -> Result<Option<T>, String> {
    match words {
        [] => Ok(None),
        [word] | ["for" | "seat", word] => read(word).map(Some),
        _ => Err("that command takes one number at most".to_owned()),
    }
}

fn amount(word: &str) -> Result<Money, String> {
    word.parse::<Money>().map_err(|error| error.to_string())
}

fn seat(word: &str) -> Result<Seat, String> {
    let seat = word.parse::<u8>().ok().and_then(|number| Seat::try_from(number).ok());
    seat.ok_or_else(|| format!("there is no seat {word:.40}: seats are 1 to 7"))
}
