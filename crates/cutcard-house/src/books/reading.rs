//! The way in for those who read the books.

use crate::database::{Database, OpenError, Pool};

/// A house's books, for reading.
#[derive(Clone)]
pub struct Books {
    pub(crate) readers: Pool,
}

impl Books {
    /// Opens a house's books, whether or not a server is running on its database.
    pub async fn open(database: &Database) -> Result<Books, OpenError> {
        Ok(Books { readers: database.visit().await?.readers })
    }
}
