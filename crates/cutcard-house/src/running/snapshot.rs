//! A table as one durable step left it.

use std::sync::{Arc, OnceLock};

use crate::record::Head;
use crate::table::{HouseTable, View};

pub(crate) struct Snapshot {
    pub(crate) table: Box<HouseTable>,
    pub(super) head: Head,
    view: OnceLock<Arc<View>>,
}

impl Snapshot {
    pub(super) fn new(table: Box<HouseTable>, head: Head) -> Arc<Snapshot> {
        Arc::new(Snapshot { table, head, view: OnceLock::new() })
    }

    /// It is made when it is first wanted, as programs that play may follow the events alone.
    pub(super) fn view(&self) -> Arc<View> {
        self.view.get_or_init(|| Arc::new(self.table.view())).clone()
    }
}
