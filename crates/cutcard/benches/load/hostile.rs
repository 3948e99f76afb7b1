//! What one client at its worst costs those who only want to play, all from the same address.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use futures_util::future::try_join;

use crate::Outcome;
use crate::attacks::{Attack, Attacker};
use crate::casino::Casino;
use crate::guest::Guest;
use crate::machine::percentile;
use crate::scenarios::{at_leisure, drive, say, together};
use crate::table::Table;

/// The others are this many tables of two, and one player who asks the coach.
const TABLES: u32 = 20;
/// Each of those makes a call this often.
const THINKING: Duration = Duration::from_millis(100);

pub(crate) fn one_against_the_rest(nodes: usize, attacks: &[Attack]) -> Outcome {
    say(format_args!(
        "hostile: the others' p99 at rest and under attack; any refusal ends the run"
    ))?;
    attacks.iter().try_for_each(|&attack| {
        let casino = Casino::start(nodes, &[])?;
        drive(measure(&casino, attack))
    })
}

async fn measure(casino: &Casino, attack: Attack) -> Outcome {
    let address = &casino.addresses[0];
    let (attacker, pupil) =
        (Arc::new(Attacker::new(attack, address).await?), Guest::new(address).await?);
    pupil.play(0).await?;
    let mut tables = casino.seat(TABLES as usize, 2, "?view=true").await?;
    let at_rest = watch(&mut tables, &pupil).await?;

    // On a thread of its own, so that the others never wait for the driver.
    let shared = attacker.clone();
    let attacking = thread::spawn(move || drive(shared.run()).map_err(|error| error.to_string()));
    let attacked = watch(&mut tables, &pupil).await?;
    attacker.is_over.store(true, Relaxed);
    attacking.join().map_err(|_| "the attacker broke")??;

    let [play, coach] = [0, 1].map(|kind| {
        let (before, after) = (at_rest[kind], attacked[kind]);
        format!("{before:.2?} to {after:.2?} ({:.1}x)", after.div_duration_f64(before))
    });
    let [served, calls] = [&attacker.served, &attacker.calls].map(|count| count.load(Relaxed));
    let memory = casino.peak_resident();
    say(format_args!(
        "  {attack:?}: a command {play}, the coach {coach}; {memory:.0} MB at most; {served} of its {calls} calls served"
    ))
}

/// The p99 of the tables' commands, and of the coach's answers.
async fn watch(tables: &mut [Table], pupil: &Guest) -> Outcome<[Duration; 2]> {
    let (mut http, began) = (pupil.connect().await?, Instant::now());
    let playing = tables.iter_mut().zip(0..).map(|(table, number)| {
        at_leisure(began + THINKING * number / TABLES, THINKING, async || table.step().await)
    });
    let asking = at_leisure(began, THINKING, async || {
        let asked = Instant::now();
        pupil.ask(&mut http, "coach?seat=1").await.map(|_| asked.elapsed())
    });
    let (commands, answers) = try_join(together(playing), asking).await?;
    Ok([commands.concat(), answers].map(|mut times| percentile(&mut times, 99)))
}
