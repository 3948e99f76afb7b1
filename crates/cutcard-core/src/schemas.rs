//! OpenAPI schemas for the types whose JSON does not mirror their fields.

use serde::Serialize;
use utoipa::openapi::schema::{AdditionalProperties, AnyOfBuilder, Type};
use utoipa::openapi::{ArrayBuilder, ObjectBuilder, OneOfBuilder, Ref, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::{
    BetKind, Card, Definition, Money, Odds, Ratio, Reason, Rules, RulesDraft, SideBet, SideStakes,
};

fn text(description: &str) -> ObjectBuilder {
    of_type(Type::String).description(Some(description))
}

fn or_key(description: &str, known: impl Iterator<Item = impl Serialize>) -> Schema {
    let known = of_type(Type::String).enum_values(Some(known.map(|it| serde_json::json!(it))));
    AnyOfBuilder::new()
        .item(known)
        .item(of_type(Type::String))
        .description(Some(description))
        .into()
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
    SideBet: text("A side bet's key: a built-in one's, or one that the rules define."),
    BetKind: or_key("What a stake was put on, or a side bet's key.", BetKind::built_in()),
    Reason: or_key("Why a bet ended as it did, or the key of a side bet's line.", Reason::FIXED.iter()),
    // A type for the other fields would bind those that these are flattened beside.
    SideStakes: SideBet::built_in().fold(
        ObjectBuilder::new()
            .description(Some("A stake on a side bet that the rules define goes under its key too."))
            .additional_properties(Some(AdditionalProperties::FreeForm(true))),
        |stakes, bet| stakes.property(bet.key(), text(&format!("The stake on {}.", BetKind::Side(bet)))),
    ),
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
            draft.properties.extend(SideBet::built_in().map(|bet| {
                let about =
                    format!("The odds of {}, best line first, or `false`.", BetKind::Side(bet));
                let odds = OneOfBuilder::new().item(ArrayBuilder::new().items(Odds::schema()));
                let odds = odds.item(of_type(Type::Boolean)).description(Some(about));
                (bet.to_string(), Schema::from(odds).into())
            }));
        }
        schemas.push((RulesDraft::name().into(), draft));
        schemas.push((SideBet::name().into(), SideBet::schema()));
        schemas.push((Definition::name().into(), Definition::schema()));
        Definition::schemas(schemas);
        RulesDraft::schemas(schemas);
    }
}
