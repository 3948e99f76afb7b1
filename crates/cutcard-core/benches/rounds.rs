//! Full rounds a second on one core, with every event made, and shuffles included.

use std::error::Error;
use std::hint::black_box;
use std::io::{Write, stdout};
use std::time::Instant;

use cutcard_core::{Command, Game, Money, Move, Refusal, Rules, Seat, ShuffleKey, Table, Wager};

const ROUNDS: u32 = 1_000_000;

fn main() -> Result<(), Box<dyn Error>> {
    for seats in [1, 7] {
        let start = Instant::now();
        let events = play(&Seat::ALL[..seats])?;
        let rate = f64::from(ROUNDS) / start.elapsed().as_secs_f64();
        let each = events as f64 / f64::from(ROUNDS);
        writeln!(stdout(), "{seats} of 7 seats: {rate:.0} rounds a second, {each:.1} events each")?;
    }
    Ok(())
}

fn play(seats: &[Seat]) -> Result<usize, Refusal> {
    let (mut game, mut events) = (Game::new(Rules::default(), ShuffleKey::from(1)), 0);
    let wager = Wager::ante(Money::units(10));
    for &seat in seats {
        game.execute(Command::Sit { seat, chips: Money::units(1_000_000_000) })?;
    }
    for _ in 0..ROUNDS {
        for &seat in seats {
            events += black_box(game.execute(Command::Bet { seat, wager })?).len();
        }
        events += black_box(game.execute(Command::Deal)?).len();
        while let Some((seat, chosen)) = next_move(game.table()) {
            events += black_box(game.execute(Command::Act { seat, action: chosen.into() })?).len();
        }
    }
    Ok(events)
}

/// A rough strategy that splits, doubles and surrenders, chosen from the legal list.
fn next_move(table: &Table) -> Option<(Seat, Move)> {
    let (seat, question) = table.questions().next()?;
    let total = table.active_hand(seat)?.total();
    let wanted = |chosen: &Move| match chosen {
        Move::Split => total < 20,
        Move::Double => matches!(total, 10 | 11),
        Move::Surrender => total == 16,
        Move::Hit => total < 15,
        _ => false,
    };
    Some((
        seat,
        table.legal(seat).filter(wanted).last().unwrap_or(question.default_action().kind()),
    ))
}
