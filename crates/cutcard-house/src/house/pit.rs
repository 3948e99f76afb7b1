//! The pit boss: getting in, and the powers that are not over one table.

use cutcard_core::Money;
use cutcard_table::record::{Actor, Chain, Entry, HouseEvent};
use cutcard_table::text::{REASON, SEARCH, folded, order_id};
use cutcard_table::{Error, ErrorKind, PIT_BOSS, PlayerId, Profile};

use super::players::{issue_token, read_profile};
use super::{House, token_hash};
use crate::config::HouseConfig;
use crate::database::{ENTRIES_BEFORE, OpenError, params};
use crate::store::{Scope, Store};
use crate::system;

const LARGEST_ADJUSTMENT: Money = Money::units(1_000_000_000);
/// The most players or records in one answer.
const PAGE: u64 = 100;
/// How many players a search reads at once.
const SEARCHED: u64 = 4096;

impl House {
    /// A one-time code for the pit boss, if nobody can yet act as one.
    pub async fn first_pit_code(&self) -> Result<Option<String>, Error> {
        let sql = "SELECT 1 FROM tokens WHERE player = ? LIMIT 1";
        let has_token = self.store.readers.one(sql, &params![PIT_BOSS]).await?;
        if self.pit_token.is_some() || has_token.is_some() {
            Ok(None)
        } else {
            self.issue_pit_code(false).await.map(Some)
        }
    }

    /// A one-time code for a pit boss who has lost their way in, or wants a second device. It
    /// works beside a running server. `revoke` signs the pit boss out everywhere else.
    pub async fn recover_pit(config: HouseConfig, revoke: bool) -> Result<String, OpenError> {
        let house = House::with(Store::visit(&config).await?, &config);
        let code = house.issue_pit_code(revoke).await;
        house.close().await;
        Ok(code?)
    }

    async fn issue_pit_code(&self, revoke: bool) -> Result<String, Error> {
        let code = system::random::<16>()?.to_string();
        let mut change = self.store.change_house().await?;
        change.tx.run("UPDATE house SET pit_code = ?", &params![&token_hash(&code)]).await?;
        if revoke {
            change.tx.run("DELETE FROM tokens WHERE player = ?", &params![PIT_BOSS]).await?;
        }
        change.record(Actor::House, HouseEvent::PitLinkIssued).await?;
        Ok(code)
    }

    /// Trades the latest one-time code for a pit boss's token.
    pub async fn sign_in_pit(&self, code: &str, address: String) -> Result<String, Error> {
        let mut change = self.store.change_house().await?;
        let sql = "UPDATE house SET pit_code = NULL WHERE pit_code = ? RETURNING seq";
        if change.tx.one(sql, &params![&token_hash(code)]).await?.is_none() {
            let event = HouseEvent::SignInFailed { player: None, address };
            change.record(Actor::Stranger, event).await?;
            let message = "that link has been used or replaced; `cutcard pit-link` makes a new one";
            return Err(Error::new(ErrorKind::Unauthorised, "wrong_code", message));
        }
        let token = issue_token(&mut change.tx, PIT_BOSS).await?;
        change.record(Actor::Pit, HouseEvent::PitSignedIn { address }).await?;
        Ok(token)
    }

    /// Adds to a player's balance, or takes from it down to nothing, once for any one `id`.
    pub async fn adjust(
        &self,
        player: PlayerId,
        amount: Money,
        reason: &str,
        id: Option<&str>,
    ) -> Result<Profile, Error> {
        let reason = REASON.check(reason)?;
        if amount.is_zero() || amount.max(-amount) > LARGEST_ADJUSTMENT {
            return Err(Error::invalid(format_args!(
                "an adjustment is from 0.01 to {LARGEST_ADJUSTMENT}, up or down"
            )));
        }
        let mut change = self.store.change_house().await?;
        let balance = change.lock_balance(player).await?;
        if change.earlier(Scope::Adjustments(player), order_id(id)?).await?.is_some() {
            return read_profile(&mut change.tx, player).await;
        }
        if balance + amount < Money::ZERO {
            let message = format_args!("the player's balance is only {balance}");
            return Err(Error::conflict("insufficient_balance", message));
        }
        change.record(Actor::Pit, HouseEvent::Adjusted { player, amount, reason }).await?;
        self.profile(player).await
    }

    /// The newest hundred players whose name or login holds `search`, whatever its case and accents,
    /// or whose number it is, with or without a `#`.
    pub async fn find_players(&self, search: &str) -> Result<Vec<Profile>, Error> {
        let search = if search.trim().is_empty() { String::new() } else { SEARCH.check(search)? };
        let (number, search) = (search.trim_start_matches('#').parse().ok(), folded(&search));
        // The two databases fold case differently, and SQLite only in ASCII.
        let holds = |text: Option<&str>| text.is_some_and(|text| folded(text).contains(&search));
        let sql = "SELECT id, name, login FROM players WHERE id < ? ORDER BY id DESC LIMIT ?";
        let mut tx = self.store.readers.snapshot().await?;
        let (mut found, mut before) = (Vec::new(), i64::MAX);
        loop {
            let page = tx.all(sql, &params![before, SEARCHED]).await?;
            for row in &page {
                before = row.get(0)?;
                let fits = number == Some(before) || holds(row.get(1)?) || holds(row.get(2)?);
                if fits && found.len() < PAGE as usize {
                    found.push(read_profile(&mut tx, PlayerId(before)).await?);
                }
            }
            if found.len() == PAGE as usize || page.len() < SEARCHED as usize {
                return Ok(found);
            }
        }
    }

    /// The latest hundred records of the house's own chain from before number `before`, newest first.
    pub async fn records(&self, before: Option<u64>) -> Result<Vec<Entry<HouseEvent>>, Error> {
        let params = params![Chain::House.number()?, before.unwrap_or(u64::MAX), PAGE];
        let rows = self.store.readers.all(ENTRIES_BEFORE, &params).await?;
        rows.iter().map(|row| row.sealed()?.open()).collect()
    }
}
