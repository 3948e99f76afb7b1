//! Moving a house from SQLite to PostgreSQL.

use serde_json::json;

use super::{assert_audit_passes, shared_database};
use crate::audit::{audited, fixtures};
use crate::faults::serve;
use crate::harness::{Database, Server};
use crate::postgres::query;
use crate::support::{self, complaint, cutcard};

fn migrate(from: &Database, to: &Database) -> assert_cmd::Command {
    cutcard(&["migrate", "--json", "--db", &from.address, "--to", &to.address])
}

#[test]
fn a_house_moves_whole_in_the_middle_of_a_hand_and_passes_its_audit() {
    let Some(to) = shared_database() else { return };
    let mut old = Server::start(Database::sqlite(), &[]);
    let (table, player) = (old.table(json!({})), old.guest(r#"Zoë, "\N" \."#));
    player.sit(&table, 1, 900);
    for _ in 0..5 {
        player.play_out(&table, player.bet_and_deal(&table, 1));
    }
    let view = player.deal_until_turn(&table, 1);
    let routes = ["/me", "/me/stats", "/me/history", "/me/statement"];
    let before = routes.map(|route| player.get(route).ok());
    assert!(complaint(&mut migrate(&old.database, &to), 1).contains("another cutcard server"));
    old.kill();

    let copied = support::json(&mut migrate(&old.database, &to));
    let sql = "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> 'schema_version'";
    for name in query(&to.address, sql).unwrap() {
        let count = query(&to.address, &format!("SELECT COUNT(*) FROM {name}")).unwrap();
        assert_eq!([copied["rows"][&name].to_string()], *count, "{name}");
    }
    assert_audit_passes(&to);
    assert!(complaint(&mut migrate(&old.database, &to), 2).contains("not empty"));

    let new = Server::start(to.clone(), &[]);
    let player = new.same(&player);
    assert_eq!(routes.map(|route| player.get(route).ok()), before);
    assert_eq!(player.get(&table).ok()["seats"], view["seats"]);
    player.play_out(&table, view);
    assert_audit_passes(&to);
}

#[test]
fn a_move_that_cannot_be_made_says_why_and_shows_no_password() {
    let (missing, mut house) = (Database::sqlite(), Server::start(Database::sqlite(), &[]));
    house.kill();
    let nowhere = missing
        .at(format!("postgres://user:secret@localhost/x?host={}", missing.folder.path().display()));
    assert!(complaint(&mut migrate(&house.database, &missing), 2).contains("to a postgres://"));
    assert!(complaint(&mut migrate(&missing, &nowhere), 2).contains("house.db"));
    let unreachable = complaint(&mut migrate(&house.database, &nowhere), 1);
    assert!(
        unreachable.contains("cannot copy to") && !unreachable.contains("secret"),
        "{unreachable}"
    );
}

#[test]
fn a_house_of_format_1_moves_too_and_is_upgraded_once_no_older_node_runs() {
    let Some(to) = shared_database() else { return };
    let old = fixtures::house(1);
    let before = audited(&old);
    migrate(&old, &to).assert().success();
    assert_eq!(audited(&to), before);

    let older = "INSERT INTO nodes (id, address, pass, expires) VALUES (1, '', '', 9000000000000)";
    query(&to.address, older).unwrap();
    assert!(complaint(&mut serve(&to), 1).contains("older nodes are still using it"));
    query(&to.address, "DELETE FROM nodes").unwrap();
    Server::start(to.clone(), &[]).guest("Guest").get("/tables/1").ok();
    assert_eq!(audited(&to)["rounds"], before["rounds"]);
}
