//! Work that takes a core for a while, done in turns and out of the tables' way.

mod nights;
mod priority;
mod queue;

pub(crate) use nights::Nights;
use priority::Priority;
pub(crate) use queue::{Place, Queue};

/// One queue for each length of job, so that none waits behind a far longer one.
pub(crate) struct Queues {
    /// A question of a player who is in a hand.
    pub(crate) coach: Queue,
    /// A table's odds, a bot's chart, a drill.
    pub(crate) studies: Queue,
    pub(crate) reviews: Queue,
    /// The lab's.
    pub(crate) analyses: Queue,
    pub(crate) simulations: Queue,
}

impl Default for Queues {
    fn default() -> Queues {
        Queues {
            coach: Queue::new("questions to the coach", 512, Priority::Middling),
            studies: Queue::new("studies", 512, Priority::Low),
            reviews: Queue::new("reviews", 64, Priority::Low),
            analyses: Queue::new("analyses", 64, Priority::Low),
            simulations: Queue::new("simulations", 16, Priority::Low),
        }
    }
}
