//! The facts of finished rooms. A whole room asks at once, and they are worked out once.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use cutcard_lab::coach::NightFacts;
use cutcard_table::RoomCode;
use tokio::sync::OnceCell;

use crate::guard::lock;

/// With this many, all are forgotten.
const MOST: usize = 1000;

#[derive(Default)]
pub(crate) struct Nights(Mutex<HashMap<RoomCode, Arc<OnceCell<NightFacts>>>>);

impl Nights {
    pub(crate) fn of(&self, room: RoomCode) -> Arc<OnceCell<NightFacts>> {
        let mut nights = lock(&self.0);
        if nights.len() >= MOST {
            nights.clear();
        }
        nights.entry(room).or_default().clone()
    }
}
