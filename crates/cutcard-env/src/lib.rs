//! Blackjack as episodes for reinforcement learning, with the exact answer to learn against.
//!
//! A [`Task`] says what the game is, what an episode is, and what a learner sees of it. An [`Env`]
//! is one learner's seat and shoe, and a [`Croupier`] deals to it on the real table. The task also
//! gives the [exact values](Task::best_policy) of its states, and [of any policy](Task::evaluate).
//!
//! ```
//! use cutcard_core::Rules;
//! use cutcard_env::{Croupier, Env, Field, Settings, Task};
//!
//! let task = Task::new(&Rules::default(), Settings::default())?;
//! let mut croupier = Croupier::new(task.clone());
//! let mut env = Env::new(&mut croupier, 7);
//! let net = loop {
//!     // 0 stands and 1 hits.
//!     let action = usize::from(env.observe(&task).state.get(Field::Total) < 17);
//!     let step = env.step(&mut croupier, action);
//!     if step.terminated {
//!         break step.reward;
//!     }
//! };
//! assert!((-1.0..=1.5).contains(&net));
//! # Ok::<(), cutcard_env::EnvError>(())
//! ```

mod croupier;
mod env;
mod error;
mod pack;
mod render;
mod saved;
mod state;
mod task;

pub use croupier::Croupier;
pub use env::{Env, Observation, Step};
pub use error::EnvError;
pub use state::{Field, State};
pub use task::{Settings, Task};
