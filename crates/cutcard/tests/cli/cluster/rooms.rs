//! A room whose tables are on several nodes.

use serde_json::{Value, json};

use super::{SHORT_LEASE, assert_audit_passes, metric, nodes, shared_database};
use crate::harness::eventually;
use crate::rooms::Party;

#[test]
fn a_room_is_played_through_any_node_and_outlives_the_one_that_runs_it() {
    let Some(database) = shared_database() else { return };
    let [mut first, second] = nodes(&database, &SHORT_LEASE);
    let at_first = Party::started(&first, json!({"hands": 3}), 8);
    let (party, tables) = (at_first.at(&second), at_first.tables());
    party.order("pause", Value::Null);
    assert!(tables.iter().all(|table| party.host().get(table).ok()["status"] == "paused"));
    party.order("resume", Value::Null);
    (0..2).for_each(|_| party.play_hand(&tables[0]));
    party.deal(&tables[1], 10);
    assert!(metric(&second, "cutcard_relayed_total") > 0.0);

    first.kill();
    eventually(|| tables.iter().all(|it| party.host().get(it).status == 200).then_some(()));
    let finished = party.play_to_the_end();
    assert!(finished["tables"].as_array().unwrap().iter().all(|it| it["played"] == 3));
    assert_audit_passes(&database);
}
