//! Logins and passwords, by which a guest keeps their bankroll.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use cutcard_table::record::{Actor, HouseEvent};
use cutcard_table::text::LOGIN;
use cutcard_table::{Error, ErrorKind, PlayerId, Profile, Session};
use serde::{Deserialize, Serialize};
use tokio::sync::Semaphore;
use utoipa::ToSchema;

use super::House;
use super::players::issue_token;
use crate::database::params;

const PASSWORD_LENGTHS: std::ops::RangeInclusive<usize> = 8..=256;

/// Each hash takes 19 MiB and a core, so a flood of sign-ins waits here and the tables do not.
static HASHING: Semaphore = Semaphore::const_new(1);

/// A login and its password.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct Credentials {
    /// Up to 64 characters, in any letter case.
    pub login: String,
    /// From 8 to 256 characters.
    pub password: String,
}

impl House {
    /// Gives a guest a login, so that they can sign in elsewhere.
    pub async fn add_login(
        &self,
        player: PlayerId,
        credentials: Credentials,
    ) -> Result<Profile, Error> {
        let login = LOGIN.check(&credentials.login)?.to_lowercase();
        if !PASSWORD_LENGTHS.contains(&credentials.password.chars().count()) {
            return Err(Error::invalid("a password has 8 to 256 characters"));
        }
        let hash = on_hashing_thread(move || hash(&credentials.password)).await??;
        let mut change = self.store.change_house().await?;
        if change.tx.one("SELECT 1 FROM players WHERE login = ?", &params![&login]).await?.is_some()
        {
            return Err(Error::conflict("login_taken", "that login is taken"));
        }
        let sql = "UPDATE players SET login = ?, password = ? WHERE id = ? AND login IS NULL RETURNING id";
        let updated = change.tx.one(sql, &params![&login, &hash, player]).await?;
        updated.ok_or_else(|| Error::conflict("has_login", "you have a login already"))?;
        change.record(Actor::Player(player), HouseEvent::LoginAdded { player }).await?;
        self.profile(player).await
    }

    /// Gives a new token for the right password. Either way the attempt is recorded, with the
    /// `address` that it came from.
    pub async fn sign_in(
        &self,
        credentials: Credentials,
        address: String,
    ) -> Result<Session, Error> {
        let login = LOGIN.check(&credentials.login)?.to_lowercase();
        let sql = "SELECT id, password FROM players WHERE login = ?";
        let row = self.store.readers.one(sql, &params![&login]).await?;
        let found = row
            .map(|row| Ok::<_, Error>((PlayerId(row.get(0)?), row.get::<String>(1)?)))
            .transpose()?;
        let (player, stored) = found.unzip();
        let is_right =
            on_hashing_thread(move || matches(&credentials.password, stored.as_deref())).await?;
        let mut change = self.store.change_house().await?;
        let Some(player) = player.filter(|_| is_right) else {
            change.record(Actor::Stranger, HouseEvent::SignInFailed { player, address }).await?;
            let message = "the login or the password is wrong";
            return Err(Error::new(ErrorKind::Unauthorised, "wrong_password", message));
        };
        let token = issue_token(&mut change.tx, player).await?;
        change.record(Actor::Player(player), HouseEvent::SignedIn { player, address }).await?;
        self.session(player, token).await
    }
}

async fn on_hashing_thread<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Error> {
    let turn = HASHING.acquire().await.map_err(Error::unavailable)?;
    let holding_the_turn = move || {
        let _turn = turn;
        work()
    };
    tokio::task::spawn_blocking(holding_the_turn).await.map_err(Error::unavailable)
}

fn hash(password: &str) -> Result<String, Error> {
    let hash = Argon2::default().hash_password(password.as_bytes());
    Ok(hash.map_err(Error::unavailable)?.to_string())
}

/// An unknown login takes as long as a wrong password, so the time does not tell them apart.
fn matches(password: &str, stored: Option<&str>) -> bool {
    match stored.and_then(|stored| PasswordHash::new(stored).ok()) {
        Some(stored) => Argon2::default().verify_password(password.as_bytes(), &stored).is_ok(),
        None => {
            drop(std::hint::black_box(hash(password)));
            false
        }
    }
}
