//! Why a game ends badly.

use std::io;

/// Why a game could not start, or could not go on.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The player asked for something that cannot be had, or their input cannot be read.
    #[error("{0}")]
    Input(String),
    /// The server failed, or cannot be reached.
    #[error("{0}")]
    Server(String),
    /// The terminal or the pipe cannot be written to.
    #[error(transparent)]
    Output(#[from] io::Error),
}
