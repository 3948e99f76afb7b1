//! Blackjack as episodes for reinforcement learning, with the exact answer to learn against.
//!
//! A [`Task`] says what the game is, what an episode is, and what a learner sees of it. An [`Env`]
//! plays it at one seat of the real table, so it holds no rule. The task also gives the
//! [exact values](Task::best_policy) of its states, and [of any policy](Task::evaluate).
//!
//! ```
//! use cutcard_core::Rules;
//! use cutcard_env::{Env, Field, Settings, Task};
//!
//! let task = Task::new(&Rules::default(), Settings::default())?;
//! let mut env = Env::new(&task, 7);
//! let net = loop {
//!     // 0 stands and 1 hits.
//!     let step = env.step(&task, usize::from(env.observe(&task).state[Field::Total] < 17));
//!     if step.terminated {
//!         break step.reward;
//!     }
//! };
//! assert!((-1.0..=1.5).contains(&net));
//! # Ok::<(), cutcard_env::EnvError>(())
//! ```

mod env;
mod error;
mod state;
mod task;

pub use env::{Env, Observation, Step};
pub use error::EnvError;
pub use state::{Field, State};
pub use task::{Settings, Task};
