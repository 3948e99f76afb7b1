//! A table as one durable step left it.

use std::sync::{Arc, OnceLock};

use crate::books::Headroom;
use crate::ids::PlayerId;
use crate::record::Head;
use crate::table::{HouseTable, View};

pub(crate) struct Snapshot {
    pub(crate) table: Box<HouseTable>,
    pub(super) head: Head,
    /// That of the players with limits who are asked a question.
    headroom: Vec<(PlayerId, Headroom)>,
    view: OnceLock<Arc<View>>,
}

impl Snapshot {
    pub(super) fn new(
        table: Box<HouseTable>,
        head: Head,
        headroom: Vec<(PlayerId, Headroom)>,
    ) -> Arc<Snapshot> {
        Arc::new(Snapshot { table, head, headroom, view: OnceLock::new() })
    }

    /// It is made when it is first wanted, as programs that play may follow the events alone.
    pub(super) fn view(&self) -> Arc<View> {
        self.view.get_or_init(|| Arc::new(self.table.view(&self.headroom))).clone()
    }
}
