//! OpenAPI schemas for the types whose JSON does not mirror their fields.

use utoipa::openapi::schema::Type;
use utoipa::openapi::{ObjectBuilder, Ref, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::{Card, Money, Ratio, Rules, RulesDraft};

pub(crate) fn text() -> ObjectBuilder {
    ObjectBuilder::new().schema_type(Type::String)
}

macro_rules! written_as_text {
    ($($type:ty: $description:literal,)+) => {$(
        impl PartialSchema for $type {
            fn schema() -> RefOr<Schema> {
                text().description(Some($description)).into()
            }
        }

        impl ToSchema for $type {}
    )+};
}

written_as_text! {
    Card: "Rank then suit, such as `AS` or `TD`.",
    Money: "An amount with two decimals, such as `10.00`. Input may also be a whole number.",
    Ratio: "A payout ratio, such as `3:2`.",
}

impl PartialSchema for Rules {
    fn schema() -> RefOr<Schema> {
        Ref::from_schema_name(RulesDraft::name()).into()
    }
}

impl ToSchema for Rules {
    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        schemas.push((RulesDraft::name().into(), RulesDraft::schema()));
        RulesDraft::schemas(schemas);
    }
}
