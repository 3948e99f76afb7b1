//! OpenAPI schemas for the types whose JSON does not mirror their fields.

use serde::Serialize;
use utoipa::openapi::schema::Type;
use utoipa::openapi::{ArrayBuilder, ObjectBuilder, OneOfBuilder, Ref, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::{
    BetKind, Card, Money, Odds, Ratio, Reason, Rules, RulesDraft, SideBet, SideStakes, WinningLine,
};

fn text(description: &str) -> ObjectBuilder {
    of_type(Type::String).description(Some(description))
}

fn one_of(description: &str, values: impl Iterator<Item = impl Serialize>) -> ObjectBuilder {
    text(description).enum_values(Some(values.map(|value| serde_json::json!(value))))
}

fn of_type(kind: Type) -> ObjectBuilder {
    ObjectBuilder::new().schema_type(kind)
}

macro_rules! schemas {
    ($($type:ty: $schema:expr,)+) => {$(
        impl PartialSchema for $type {
            fn schema() -> RefOr<Schema> {
                $schema.into()
            }
        }

        impl ToSchema for $type {}
    )+};
}

schemas! {
    Card: text("Rank then suit, such as `AS` or `TD`."),
    Money: text("An amount with two decimals, such as `10.00`. Input may also be a whole number."),
    Ratio: text("A payout ratio, such as `3:2`."),
    Odds: Schema::from(OneOfBuilder::new().item(of_type(Type::Integer)).item(Ratio::schema())),
    SideBet: one_of("A side bet's key.", SideBet::all()),
    WinningLine: one_of("A line of a side bet.", WinningLine::all()),
    BetKind: one_of("What a stake was put on.", BetKind::all()),
    Reason: one_of("Why a bet ended as it did.", Reason::all()),
    SideStakes: SideBet::all().fold(ObjectBuilder::new(), |stakes, bet| {
        stakes.property(bet.key(), text(&format!("The stake on {}.", bet.title)))
    }),
}

impl PartialSchema for Rules {
    fn schema() -> RefOr<Schema> {
        Ref::from_schema_name(RulesDraft::name()).into()
    }
}

impl ToSchema for Rules {
    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        let mut draft = RulesDraft::schema();
        if let RefOr::T(Schema::Object(draft)) = &mut draft {
            draft.required.truncate(crate::rules::ALWAYS_WRITTEN);
            draft.properties.extend(SideBet::all().map(|bet| {
                let about = format!("The odds of {}, best line first, or `false`.", bet.title);
                let odds = OneOfBuilder::new().item(ArrayBuilder::new().items(Odds::schema()));
                let odds = odds.item(of_type(Type::Boolean)).description(Some(about));
                (bet.to_string(), Schema::from(odds).into())
            }));
        }
        schemas.push((RulesDraft::name().into(), draft));
        schemas.push((SideBet::name().into(), SideBet::schema()));
        schemas.push((WinningLine::name().into(), WinningLine::schema()));
        RulesDraft::schemas(schemas);
    }
}
