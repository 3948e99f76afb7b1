//! What a report is to cover, and the calendar that it is cut by.

use std::ops::Range;
use std::str::FromStr;

use cutcard_table::{Error, ErrorKind, Millis, PlayerId, TableId};
use derive_more::Display;
use jiff::civil::{Date, DateTime};
use jiff::fmt::temporal::DateTimeParser;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp, ZonedDateTime};
use serde::de::IntoDeserializer;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::books::periods::QUARTER;
use crate::system;

/// What each row of a report stands for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display)]
#[serde(rename_all = "snake_case")]
#[display(rename_all = "snake_case")]
pub enum Grouping {
    /// A table.
    #[default]
    Table,
    /// A player.
    Player,
    /// A kind of bet.
    Bet,
    /// An hour.
    Hour,
    /// A day.
    Day,
    /// A week, from Monday.
    Week,
    /// A month.
    Month,
}

impl FromStr for Grouping {
    type Err = serde::de::value::Error;

    fn from_str(text: &str) -> Result<Grouping, Self::Err> {
        Grouping::deserialize(text.to_lowercase().into_deserializer())
    }
}

/// What a report is to cover. Whatever is left out is not narrowed.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ReportRequest {
    /// What each row stands for; a table if left out.
    #[serde(default)]
    #[param(inline)]
    pub by: Grouping,
    /// The first day, `2026-03-01`, or a time on a quarter of an hour, `2026-03-01T18:30`.
    pub from: Option<String>,
    /// The last day, which is included, or a time on a quarter of an hour at which to stop.
    pub to: Option<String>,
    /// The time zone of days and times: `Europe/London` or `+05:30`. UTC if left out.
    pub zone: Option<String>,
    /// Only this table.
    #[param(value_type = Option<String>)]
    pub table: Option<TableId>,
    /// Only this player.
    #[param(value_type = Option<i64>)]
    pub player: Option<PlayerId>,
    /// In a report by player, rows only for this many, those who wagered most.
    pub top: Option<u32>,
}

impl ReportRequest {
    /// A name for the report's file, with the days that it covers: up to today if no end is given.
    pub fn file_name(&self) -> Result<String, Error> {
        let calendar = Calendar::new(self.zone.as_deref())?;
        let covered = calendar.covered(self)?;
        let day = |at: i64| {
            let period = calendar.period(Grouping::Day, at.div_euclid(QUARTER));
            period.map(|(_, name)| name).map_err(Error::invalid)
        };
        let last = day(if self.to.is_some() { covered.end.0 - 1 } else { system::now().0 })?;
        let days = match self.from.as_ref().map(|_| day(covered.start.0)).transpose()? {
            Some(first) if first == last => last,
            Some(first) => format!("{first}-to-{last}"),
            None => format!("to-{last}"),
        };
        Ok(format!("cutcard-by-{}-{days}.csv", self.by))
    }
}

/// Days and hours in the request's time zone.
pub(super) struct Calendar(TimeZone);

impl Calendar {
    pub(super) fn new(zone: Option<&str>) -> Result<Calendar, Error> {
        let Some(zone) = zone.map(str::trim) else { return Ok(Calendar(TimeZone::UTC)) };
        DateTimeParser::new().parse_time_zone(zone).map(Calendar).map_err(|_| {
            let message = format_args!("zone: \"{zone:.60}\" is not known here; give a name such as Europe/London, or an offset such as +05:30");
            Error::new(ErrorKind::Invalid, "unknown_zone", message)
        })
    }

    /// The time that a request covers.
    pub(super) fn covered(&self, request: &ReportRequest) -> Result<Range<Millis>, Error> {
        let bound = |name, text: &Option<String>, days_on| {
            text.as_deref().map(|text| self.moment(name, text.trim(), days_on)).transpose()
        };
        let start = bound("from", &request.from, 0)?.unwrap_or(Millis(i64::MIN));
        let end = bound("to", &request.to, 1)?.unwrap_or(Millis(i64::MAX));
        if start >= end {
            return Err(Error::invalid("the period is empty: \"to\" must come after \"from\""));
        }
        Ok(start..end)
    }

    /// A time, or the moment `days_on` days after the start of a date.
    fn moment(&self, name: &str, text: &str, days_on: i64) -> Result<Millis, Error> {
        let refused = |why| Error::invalid(format_args!("{name}: \"{text:.60}\" {why}"));
        let unreadable =
            |_| refused("is not a date such as 2026-03-01, or a time such as 2026-03-01T18:30");
        let time = match text.parse::<Timestamp>() {
            Ok(time) => time.to_zoned_datetime(self.0.clone()),
            Err(_) => {
                let mut local: DateTime = text.parse().map_err(unreadable)?;
                if !text.contains(['T', 't', ' ']) {
                    local = local.saturating_add(Span::new().days(days_on));
                }
                local.to_zoned_datetime(self.0.clone()).map_err(unreadable)?
            }
        };
        if time.minute() % 15 != 0 || time.second() != 0 || time.subsec_nanosecond() != 0 {
            return Err(refused("is not on a quarter of an hour, which is how the books are kept"));
        }
        Ok(Millis(time.timestamp().as_millisecond()))
    }

    /// The start and the name of the hour, day, week or month that holds a quarter of an hour.
    pub(super) fn period(
        &self,
        by: Grouping,
        quarter: i64,
    ) -> Result<(Millis, String), jiff::Error> {
        let time = Timestamp::from_millisecond(quarter.saturating_mul(QUARTER))?
            .to_zoned_datetime(self.0.clone());
        let midnight = |date: Date| date.to_zoned_datetime(self.0.clone());
        let since_monday = Span::new().days(time.weekday().to_monday_zero_offset());
        let (start, form): (ZonedDateTime, _) = match by {
            Grouping::Hour => (time.checked_sub(Span::new().minutes(time.minute()))?, "%F %R"),
            Grouping::Week => (midnight(time.date().checked_sub(since_monday)?)?, "%F"),
            Grouping::Month => (midnight(time.date().first_of_month())?, "%Y-%m"),
            _ => (midnight(time.date())?, "%F"),
        };
        Ok((Millis(start.timestamp().as_millisecond()), start.strftime(form).to_string()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// New York, without needing a database of zones.
    fn new_york() -> Calendar {
        Calendar::new(Some("EST5EDT,M3.2.0,M11.1.0")).unwrap()
    }

    fn at(time: &str) -> Millis {
        Millis(time.parse::<Timestamp>().unwrap().as_millisecond())
    }

    fn quarter(time: &str) -> i64 {
        crate::books::periods::quarter_of(at(time))
    }

    #[test]
    fn a_day_in_nepal_starts_at_its_midnight() {
        let day = Some("2026-03-08".to_owned());
        let request = ReportRequest { from: day.clone(), to: day, ..ReportRequest::default() };
        let nepal = Calendar::new(Some("+05:45")).unwrap();
        assert_eq!(
            nepal.covered(&request).unwrap(),
            at("2026-03-07T18:15Z")..at("2026-03-08T18:15Z")
        );
        let day_of = |time| nepal.period(Grouping::Day, quarter(time)).unwrap().1;
        assert_eq!(
            ["2026-03-07T18:14Z", "2026-03-07T18:15Z"].map(day_of),
            ["2026-03-07", "2026-03-08"]
        );
    }

    #[test]
    fn the_last_day_is_included_and_is_short_when_the_clocks_go_forward() {
        let day = Some("2026-03-08".to_owned());
        let request = ReportRequest { from: day.clone(), to: day, ..ReportRequest::default() };
        let covered = new_york().covered(&request).unwrap();
        assert_eq!(covered, at("2026-03-08T05:00Z")..at("2026-03-09T04:00Z"));
    }

    #[test]
    fn periods_are_named_in_the_zone_asked_for() {
        let name = |by| new_york().period(by, quarter("2026-04-01T02:30Z")).unwrap().1;
        let names = [Grouping::Hour, Grouping::Day, Grouping::Week, Grouping::Month].map(name);
        assert_eq!(names, ["2026-03-31 22:00", "2026-03-31", "2026-03-30", "2026-03"]);
    }

    #[test]
    fn the_hour_that_comes_twice_makes_two_rows() {
        let start = |time| new_york().period(Grouping::Hour, quarter(time)).unwrap().0;
        assert_eq!(start("2026-11-01T06:30Z").since(start("2026-11-01T05:30Z")).as_secs(), 3600);
    }
}
