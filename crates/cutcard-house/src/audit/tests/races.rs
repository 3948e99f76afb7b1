//! Things that happen to one table at the same time.

use std::time::Duration;

use cutcard_core::{Money, Preset, Seat, Wager};
use cutcard_table::fairness::Entropy;
use cutcard_table::record::Chain;
use cutcard_table::{ErrorKind, Input, PitOrder, PlayerCommand, PlayerOrder, Settings};
use futures_util::future::join_all;

use super::TestDatabase;
use crate::store::Write;
use crate::system;

#[tokio::test]
async fn of_two_writes_for_one_table_in_one_group_only_one_is_stored() {
    let premises = TestDatabase::new();
    let house = premises.open(1).await;
    let id = house.open_table(&Settings::of_preset(Preset::Downtown)).await.unwrap().view().id;
    let (store, loaded) = (&house.store, house.store.load(id.number().unwrap()).await.unwrap());
    // Closing takes two events and pausing one, so their records would not collide.
    let [pause, close] = [PitOrder::Pause, PitOrder::Close].map(|order| {
        let mut step =
            loaded.table.step(Input::Pit(order.into()), system::now(), Entropy::Seeded(1)).unwrap();
        let sealed = store.signer.seal(Chain::Table(id), loaded.head.tip(), &step.entry).unwrap();
        Write::new(Some(&loaded.table), &loaded.unindexed, &mut step, sealed, loaded.epoch).unwrap()
    });
    let [first, second] = store.commit_together([pause, close]).await;
    assert_eq!(first, Ok(()));
    assert_eq!(second.unwrap_err().kind(), ErrorKind::Unavailable);
    assert!(premises.audit().await.findings.is_empty());
}

#[tokio::test]
async fn a_stream_of_refused_commands_holds_up_no_timer() {
    let premises = TestDatabase::new();
    let house = premises.open(1).await;
    let settings = Settings { bet_seconds: Some(Some(1)), ..Settings::of_preset(Preset::Downtown) };
    let table = house.open_table(&settings).await.unwrap();
    let player = house.join("Guest").await.unwrap().into();
    let command = |id: &str, order| PlayerCommand { id: id.to_owned(), order };
    let sit = PlayerOrder::Sit { seat: Seat::FIRST, buy_in: Money::units(500) };
    let bet = PlayerOrder::betting(Seat::FIRST, Wager::ante(table.view().rules.min_bet));
    table.command(&player, command("sit", sit)).await.unwrap();
    table.command(&player, command("bet", bet)).await.unwrap();

    let (table, player, command) = (&table, &player, &command);
    let pester = move |_| async move {
        while table.view().round == 0 {
            let not_theirs = PlayerOrder::ClearBet { seat: Seat::ALL[1] };
            table.command(player, command("again", not_theirs)).await.unwrap_err();
        }
    };
    let dealt = tokio::time::timeout(Duration::from_secs(60), join_all((0..16).map(pester)));
    assert!(dealt.await.is_ok(), "the cards never came");
}
