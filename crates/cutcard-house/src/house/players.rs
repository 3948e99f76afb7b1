//! Players: coming in, being known, and their money.

use cutcard_core::Money;
use cutcard_floor::bankroll;
use cutcard_table::record::{Actor, HouseEvent};
use cutcard_table::text::{NAME, order_id};
use cutcard_table::{Error, ErrorKind, Hash, PIT_BOSS, PlayerId, Profile, Session, TableId};

use super::{House, token_hash};
use crate::books::accounts::holdings;
use crate::caller::{AuthenticatedPlayer, Caller};
use crate::database::{Transaction, params, with_timeout};
use crate::store::{HouseTransaction, Scope};
use crate::system;

impl House {
    /// Lets in a guest, with a bankroll.
    pub async fn join(&self, name: &str) -> Result<Session, Error> {
        let name = NAME.check(name)?;
        let mut change = self.store.change_house().await?;
        let player = add_player(&mut change, &name, false).await?;
        let token = issue_token(&mut change.tx, player).await?;
        let event = HouseEvent::PlayerJoined { player, name, bot: false, grant: bankroll::GRANT };
        change.record(Actor::Player(player), event).await?;
        self.session(player, token).await
    }

    /// A player's token, with how they stand now.
    pub async fn session(&self, player: PlayerId, token: String) -> Result<Session, Error> {
        Ok(Session { token, profile: self.profile(player).await? })
    }

    /// Lets in a bot, unless an order with this id has. Only a new one must pass `check`.
    pub(super) async fn admit_bot(
        &self,
        name: &str,
        grant: Money,
        id: Option<&str>,
        check: impl FnOnce() -> Result<(), Error>,
    ) -> Result<PlayerId, Error> {
        let mut change = self.store.change_house().await?;
        if let Some(HouseEvent::PlayerJoined { player, .. }) =
            change.earlier(Scope::Bots, id).await?
        {
            return Ok(player);
        }
        check()?;
        let player = add_player(&mut change, name, true).await?;
        let event = HouseEvent::PlayerJoined { player, name: name.to_owned(), bot: true, grant };
        change.record(Actor::Pit, event).await?;
        Ok(player)
    }

    /// Gives a player another name. A table hears of it with their next command there.
    pub async fn rename(&self, player: PlayerId, name: &str) -> Result<Profile, Error> {
        let name = NAME.check(name)?;
        let mut change = self.store.change_house().await?;
        change.tx.run("UPDATE players SET name = ? WHERE id = ?", &params![&name, player]).await?;
        let profile = read_profile(&mut change.tx, player).await?;
        change.record(Actor::Player(player), HouseEvent::Renamed { player, name }).await?;
        self.store.clear_caches().await;
        Ok(profile)
    }

    /// Finds whose a token is.
    pub async fn authenticate(&self, token: &str) -> Result<Caller, Error> {
        let hash = token_hash(token);
        if self.pit_token == Some(hash) {
            return Ok(Caller::Pit);
        }
        // Whatever is not a player comes back as an error, which is never remembered: another
        // process can sign the pit boss out.
        let read = || async {
            match with_timeout(self.holder(&hash)).await {
                Ok(Caller::Player(player)) => Ok(player),
                other => Err(other),
            }
        };
        let player = self.store.cached_players.get(hash, read).await;
        player.map_or_else(|other| other, |player| Ok(Caller::Player(player)))
    }

    async fn holder(&self, token: &Hash) -> Result<Caller, Error> {
        let sql = "SELECT player, name FROM tokens LEFT JOIN players ON id = player WHERE hash = ?";
        let row = self.store.readers.one(sql, &params![token]).await?;
        let row = row.ok_or_else(|| {
            let message = "that token is not known; sign in again";
            Error::new(ErrorKind::Unauthorised, "unauthorised", message)
        })?;
        Ok(match PlayerId(row.get(0)?) {
            PIT_BOSS => Caller::Pit,
            id => Caller::Player(AuthenticatedPlayer { id, name: row.get(1)? }),
        })
    }

    /// Makes a token worthless.
    pub async fn sign_out(&self, token: &str) -> Result<(), Error> {
        // A stranger's made-up token must not hold up the house's chain.
        let caller = self.authenticate(token).await;
        if caller.is_err_and(|error| error.kind() == ErrorKind::Unauthorised) {
            return Ok(());
        }
        let mut change = self.store.change_house().await?;
        let sql = "DELETE FROM tokens WHERE hash = ? RETURNING player";
        match change.tx.one(sql, &params![&token_hash(token)]).await? {
            Some(row) => {
                let player = PlayerId(row.get(0)?);
                let by = if player == PIT_BOSS { Actor::Pit } else { Actor::Player(player) };
                change.record(by, HouseEvent::SignedOut).await?;
            }
            // An earlier try got this far, and the token is still remembered.
            None => drop(change),
        }
        self.store.clear_caches().await;
        Ok(())
    }

    /// A player and their money.
    pub async fn profile(&self, player: PlayerId) -> Result<Profile, Error> {
        read_profile(&mut self.store.readers.snapshot().await?, player).await
    }

    /// Brings a player who is short back to a guest's bankroll, once for any one `id`.
    pub async fn top_up(&self, player: PlayerId, id: Option<&str>) -> Result<Profile, Error> {
        let mut change = self.store.change_house().await?;
        change.lock_balance(player).await?;
        let profile = read_profile(&mut change.tx, player).await?;
        if change.earlier(Scope::TopUps(player), order_id(id)?).await?.is_some() {
            return Ok(profile);
        }
        let amount = bankroll::top_up(&profile)?;
        change.record(Actor::Player(player), HouseEvent::ToppedUp { player, amount }).await?;
        self.profile(player).await
    }
}

async fn add_player(
    change: &mut HouseTransaction<'_>,
    name: &str,
    bot: bool,
) -> Result<PlayerId, Error> {
    let player = PlayerId(change.next_seq() as i64);
    let sql = "INSERT INTO players (id, name, bot, joined) VALUES (?, ?, ?, ?)";
    change.tx.run(sql, &params![player, name, bot, change.at]).await?;
    Ok(player)
}

pub(super) async fn issue_token(tx: &mut Transaction, player: PlayerId) -> Result<String, Error> {
    let token = system::random::<32>()?.to_string();
    let sql = "INSERT INTO tokens (hash, player, issued) VALUES (?, ?, ?)";
    tx.run(sql, &params![&token_hash(&token), player, system::now()]).await?;
    Ok(token)
}

pub(super) async fn read_profile(tx: &mut Transaction, id: PlayerId) -> Result<Profile, Error> {
    let row = tx.one("SELECT name, login FROM players WHERE id = ?", &params![id]).await?;
    let row = row.ok_or_else(|| Error::not_found(format_args!("there is no player {id}")))?;
    let mut money = holdings(tx, id).await?;
    let balance = money.remove(&0).unwrap_or_default();
    let (at_tables, tables) =
        (money.values().copied().sum(), money.into_keys().map(TableId::House).collect());
    Ok(Profile {
        id,
        name: row.get(0)?,
        login: row.get(1)?,
        balance,
        at_tables,
        tables,
        can_top_up: bankroll::is_short(balance + at_tables),
    })
}
