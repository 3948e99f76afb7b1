//! The player file.

use std::ops::Range;
use std::path::Path;

use cutcard_core::{Money, Refusal, SideBet, in_plain_words};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};
use toml::Spanned;
use toml::de::DeTable;

use super::fields::{Listed, SideCount, flag, whole, word};
use super::{IndexSet, MAX_PLAYER_BYTES, PendingIndices, Player, PlayerError};
use crate::file;
use crate::text::{decode, quote, tidy};
use crate::{
    Betting, Chart, Count, Counting, DeckEstimate, FileError, Progression, Ramp, Rounding,
    SideBets, Trigger,
};

/// Three for each cell of a chart.
const MOST_DEVIATIONS: usize = 1080;

/// About five minutes at 100 rounds an hour.
pub(super) const TABLE_CHANGE_ROUNDS: u16 = 8;

/// A player as written, in TOML or in JSON, before its chart is at hand.
///
/// ```
/// use cutcard_strategy::{Cell, Chart, PlayerFile};
///
/// let file = PlayerFile::from_toml("count = 'zen'\ninsure_at = 5\nbets = { 0 = 1, 4 = 8 }")?;
/// assert_eq!(file.chart(), None);
/// let player = file.into_player(Chart::from_fn(|_, _| Cell::Stand))?;
/// assert!(player.insurance.applies(5));
/// # Ok::<(), cutcard_strategy::PlayerError>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "the keys of a player file")]
pub struct PlayerFile {
    #[serde(deserialize_with = "whole")]
    version: Option<u32>,
    name: Option<String>,
    chart: Option<String>,
    #[serde(deserialize_with = "whole")]
    seats: Option<u8>,
    #[serde(alias = "tags")]
    count: Option<Count>,
    #[serde(deserialize_with = "flag")]
    true_count: Option<bool>,
    #[serde(deserialize_with = "whole")]
    initial_count: Option<i16>,
    #[serde(deserialize_with = "word")]
    deck_estimate: Option<DeckEstimate>,
    #[serde(deserialize_with = "word")]
    rounding: Option<Rounding>,
    ace_side_count: Option<SideCount>,
    deviations: Vec<Listed>,
    #[serde(deserialize_with = "flag")]
    as_published: Option<bool>,
    #[serde(deserialize_with = "flag")]
    insure: Option<bool>,
    #[serde(deserialize_with = "whole")]
    insure_at: Option<i16>,
    #[serde(deserialize_with = "flag")]
    even_money: Option<bool>,
    #[serde(deserialize_with = "whole")]
    even_money_at: Option<i16>,
    unit: Option<Money>,
    bets: Option<Ramp>,
    #[serde(deserialize_with = "word")]
    progression: Option<Progression>,
    #[serde(deserialize_with = "whole")]
    sit_out_below: Option<i16>,
    #[serde(deserialize_with = "whole")]
    leave_below: Option<i16>,
    #[serde(deserialize_with = "whole")]
    table_change_rounds: Option<u16>,
    /// Taken out before the rest is read, as a flattened field would cost every fault its line.
    #[serde(skip)]
    side_bets: SideBets,
}

/// Reads TOML as people type it. `read` gives a fault's place and its cause.
pub(super) fn parse<T>(
    text: &str,
    read: impl Fn(&str) -> Result<T, (Option<Range<usize>>, String)>,
) -> Result<T, PlayerError> {
    if text.len() > MAX_PLAYER_BYTES {
        return Err(PlayerError::TooLarge);
    }
    // Word processors and web pages turn quotes, spaces and minus signs into lookalikes.
    let text = tidy(text).replace('\u{a0}', " ").replace('−', "-");
    let straightened = || read(&text.replace(['“', '”'], "\""));
    read(&text).or_else(|fault| straightened().map_err(|_| fault)).map_err(|(span, cause)| {
        let before = text.bytes().take(span.map_or(0, |span| span.start));
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        let message = in_plain_words(cause).split(' ').map(quote).collect::<Vec<_>>().join(" ");
        PlayerError::Syntax { line, message }
    })
}

impl PlayerFile {
    /// Reads the text of a player file.
    pub fn from_toml(text: &str) -> Result<PlayerFile, PlayerError> {
        let read = |text: &str| {
            let (bets, rest) = DeTable::parse(text)?
                .into_inner()
                .into_iter()
                .partition(|(key, _)| is_side_bet(key.get_ref()));
            let keys = |table| toml::Deserializer::from(Spanned::new(0..0, table));
            PlayerFile::of(keys(bets), keys(rest))
        };
        parse(text, |text| {
            read(text).map_err(|it: toml::de::Error| (it.span(), it.message().into()))
        })
    }

    /// Reads the keys of a player file from a JSON object.
    pub fn from_json(keys: Map<String, Value>) -> Result<PlayerFile, serde_json::Error> {
        let given = keys.into_iter().filter(|(key, value)| !(is_side_bet(key) && value.is_null()));
        let (bets, rest): (Map<_, _>, _) = given.partition(|(key, _)| is_side_bet(key));
        PlayerFile::of(bets, rest)
    }

    fn of<'de, D: Deserializer<'de>>(side_bets: D, rest: D) -> Result<PlayerFile, D::Error> {
        Ok(PlayerFile {
            side_bets: SideBets::deserialize(side_bets)?,
            ..PlayerFile::deserialize(rest)?
        })
    }

    /// The chart's file as written, if it names one. Otherwise it wants basic strategy
    /// for the table's rules, or holds a chart of its own as several lines of text.
    pub fn chart(&self) -> Option<&str> {
        self.chart
            .as_deref()
            .filter(|name| !name.eq_ignore_ascii_case("basic") && !name.contains('\n'))
    }

    /// Reads a player file's text, and the chart that it holds or names beside it. With neither,
    /// it wants basic strategy. A fault in either file is refused here, with that file's path.
    pub fn read(path: &Path) -> Result<(String, Option<Chart>), FileError> {
        let refused = |cause| FileError::Player { path: path.into(), cause };
        let bytes = file::read(path, MAX_PLAYER_BYTES)?;
        let text = match bytes.len() {
            0 => return Err(refused(PlayerError::Empty)),
            1..=MAX_PLAYER_BYTES => decode(&bytes),
            _ => return Err(refused(PlayerError::TooLarge)),
        };
        let written = PlayerFile::from_toml(&text).map_err(refused)?;
        let chart = match written.chart() {
            Some(name) => Some(Chart::load(&path.with_file_name(name.replace('\\', "/")))?),
            None => written.own_chart().map_err(refused)?,
        };
        written.check().and(written.betting()).map_err(refused)?;
        Ok((text, chart))
    }

    /// The same file, with a name for its player unless it gives one.
    #[must_use]
    pub fn or_named(self, name: Option<String>) -> PlayerFile {
        PlayerFile { name: self.name.or(name), ..self }
    }

    fn own_chart(&self) -> Result<Option<Chart>, PlayerError> {
        let text = self.chart.as_ref().filter(|text| text.contains('\n'));
        Ok(text.map(|text| Chart::from_text(text)).transpose()?)
    }

    /// The player who follows `chart`, unless the file holds its own. See also [`Player::check`],
    /// which needs the rules.
    pub fn into_player(self, chart: Chart) -> Result<Player, PlayerError> {
        self.check()?;
        let chart = self.own_chart()?.unwrap_or(chart);
        let counting = self.counting();
        let usual_name = counting.as_ref().map_or("basic", |counting| counting.count.name());
        let (published, pending) = self.index_sets(counting.as_ref());
        let insures = |sets: &[IndexSet]| sets.iter().any(|set| set.insures());
        let insurance = trigger(self.insure, self.insure_at);
        let own = |listed: &Listed| if let Listed::One(one) = listed { Some(*one) } else { None };
        let table_change_rounds = self.table_change_rounds.unwrap_or(TABLE_CHANGE_ROUNDS);
        let mut player = Player {
            name: quote(self.name.as_deref().unwrap_or(usual_name)),
            chart,
            counting,
            deviations: self.deviations.iter().filter_map(own).collect(),
            insurance: insurance
                .or(insures(&published).then_some(Trigger::At(3)))
                .unwrap_or_default(),
            pending: PendingIndices {
                insurance: insurance.is_none() && !insures(&published) && insures(&pending),
                sets: pending,
            },
            even_money: trigger(self.even_money, self.even_money_at).unwrap_or_default(),
            betting: self.betting()?,
            unit: self.unit,
            sit_out_below: self.sit_out_below.map(i32::from),
            leave_below: self.leave_below.map(i32::from),
            table_change_rounds: self.leave_below.map_or(0, |_| table_change_rounds),
            side_bets: self.side_bets.clone(),
            seats: self.seats.unwrap_or(1),
        };
        player
            .add_deviations(published.iter().filter_map(|set| set.published()).flatten().copied());
        Ok(player)
    }

    fn check(&self) -> Result<(), PlayerError> {
        let need_count = [
            ("true_count", self.true_count.is_some()),
            ("initial_count", self.initial_count.is_some()),
            ("ace_side_count", self.ace_side_count.is_some()),
            ("deviations", !self.deviations.is_empty()),
            ("insure_at", self.insure_at.is_some()),
            ("even_money_at", self.even_money_at.is_some()),
            ("bets", self.bets.as_ref().is_some_and(|ramp| ramp.lines().len() > 1)),
            ("sit_out_below", self.sit_out_below.is_some()),
            ("leave_below", self.leave_below.is_some()),
            ("a side bet by count", self.side_bets.values().any(|bet| bet.when != Trigger::Always)),
        ];
        let needing = need_count.into_iter().find(|&(_, set)| set && self.count.is_none());
        let out_of_range = |key, allowed| Err(PlayerError::OutOfRange { key, allowed });
        match (self.version, needing) {
            (Some(version), _) if version != 1 => Err(PlayerError::Version(version)),
            (_, Some((key, _))) => Err(PlayerError::NeedsCount(key)),
            _ if self.insure.is_some() && self.insure_at.is_some() => {
                Err(PlayerError::Conflict("insure", "insure_at"))
            }
            _ if self.even_money.is_some() && self.even_money_at.is_some() => {
                Err(PlayerError::Conflict("even_money", "even_money_at"))
            }
            _ if self.unit.is_some_and(|unit| unit <= Money::ZERO) => {
                out_of_range("unit", "above 0")
            }
            _ if self.side_bets.len() > SideBet::MOST => {
                Err(PlayerError::SideBet(Refusal::TooManySideBets))
            }
            _ if self.deviations.len() > MOST_DEVIATIONS => {
                out_of_range("deviations", "1,080 at most")
            }
            _ => Ok(()),
        }
    }

    fn counting(&self) -> Option<Counting> {
        let usual = Counting::new(self.count.clone()?);
        let tags = usual.count.tags();
        Some(Counting {
            true_count: self.true_count.unwrap_or(usual.true_count),
            initial_count: self.initial_count,
            deck_estimate: self.deck_estimate.unwrap_or_default(),
            rounding: self.rounding.unwrap_or_default(),
            ace_side_count: match self.ace_side_count {
                // An ace is worth about as much to a bet as a ten.
                Some(SideCount::Usual(true)) => (tags[0] - tags[9]).round() as i8,
                Some(SideCount::Points(points)) => points,
                _ => 0,
            },
            ..usual
        })
    }

    /// The named sets that are taken as published, and those that are to be worked out. The
    /// published numbers are Hi-Lo's true counts, and mean nothing on another scale.
    fn index_sets(&self, counting: Option<&Counting>) -> (Vec<IndexSet>, Vec<IndexSet>) {
        let is_hi_lo =
            counting.is_some_and(|it| it.true_count && it.count.tags() == Count::hi_lo().tags());
        let sets = [IndexSet::Illustrious18, IndexSet::Fab4, IndexSet::Generated].into_iter();
        let listed = sets.filter(|&set| self.deviations.contains(&Listed::Set(set)));
        listed.partition(|set| set.published().is_some() && self.as_published.unwrap_or(is_hi_lo))
    }

    fn betting(&self) -> Result<Betting, PlayerError> {
        let ramp = self.bets.clone().unwrap_or_else(Ramp::flat);
        match (self.progression, self.sit_out_below) {
            (Some(_), _) if self.bets.is_some() => {
                Err(PlayerError::Conflict("progression", "bets"))
            }
            (Some(_), Some(_)) => Err(PlayerError::Conflict("progression", "sit_out_below")),
            (Some(progression), None) => Ok(Betting::Progression(progression)),
            (None, Some(count)) => ramp.sitting_out_below(count.into()).map(Betting::Ramp),
            (None, None) => Ok(Betting::Ramp(ramp)),
        }
    }
}

fn is_side_bet(key: &str) -> bool {
    SideBet::built_in().any(|bet| bet.key() == key)
}

fn trigger(always: Option<bool>, at: Option<i16>) -> Option<Trigger> {
    let fixed = always.map(|always| if always { Trigger::Always } else { Trigger::Never });
    at.map(|count| Trigger::At(count.into())).or(fixed)
}

impl Player {
    /// Reads a player file that holds its chart, or names one beside it. For one that wants basic
    /// strategy, see [`PlayerFile::read`]. The file's name is the player's, unless it gives another.
    pub fn load(path: &Path) -> Result<Player, FileError> {
        let refused = |cause| FileError::Player { path: path.into(), cause };
        let (text, chart) = PlayerFile::read(path)?;
        let name = path.file_stem().map(|stem| stem.to_string_lossy().into());
        let chart = chart.ok_or(PlayerError::NoChart).map_err(refused)?;
        PlayerFile::from_toml(&text)
            .and_then(|it| it.or_named(name).into_player(chart))
            .map_err(refused)
    }
}
