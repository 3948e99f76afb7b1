//! The rules that are one of a few words.

use serde::{Deserialize, Serialize};

macro_rules! choices {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $word)] $variant,)+
        }

        impl Choice for $name {
            const WORDS: &[(&str, Self)] = &[$(($word, Self::$variant)),+];
        }

        #[cfg(feature = "openapi")]
        impl utoipa::PartialSchema for $name {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                crate::schemas::text().enum_values(Some([$($word),+])).into()
            }
        }

        #[cfg(feature = "openapi")]
        impl utoipa::ToSchema for $name {}
    };
}

/// A rule's values, each with the word that names it.
pub(super) trait Choice: Copy + 'static {
    const WORDS: &[(&str, Self)];
}

choices! {
    /// When the cards are shuffled.
    Shuffle {
        /// After the round in which the cut card comes out.
        CutCard = "cut-card",
        /// After every round.
        Continuous = "continuous",
    }
}

choices! {
    /// What the dealer does on soft 17.
    Soft17 {
        /// S17.
        Stand = "stand",
        /// H17.
        Hit = "hit",
    }
}

choices! {
    /// When the dealer takes a second card, and looks at it.
    HoleCard {
        /// Dealt at once, and looked at under an ace or a ten.
        Peek = "peek",
        /// Dealt at once, and looked at under an ace only.
        PeekAce = "peek-ace",
        /// European: dealt after the players have acted.
        None = "none",
    }
}

choices! {
    /// What a dealer natural takes when it was not peeked for.
    NaturalTakes {
        /// Every stake, doubles and splits included.
        All = "all",
        /// One ante from each seat.
        Original = "original",
    }
}

choices! {
    /// Which hands may double.
    Doubling {
        /// Any total.
        Any = "any",
        /// Hard 9, 10 and 11.
        NineToEleven = "9-11",
        /// Hard 10 and 11.
        TenToEleven = "10-11",
        /// None.
        None = "none",
    }
}

choices! {
    /// What makes a pair.
    Splitting {
        /// One rank: K-K but not K-Q.
        Rank = "rank",
        /// One value: any two tens or faces.
        Value = "value",
    }
}

choices! {
    /// When a hand may be given up for half its ante.
    Surrender {
        /// Never.
        None = "none",
        /// Only where the dealer has no natural.
        Late = "late",
        /// Whatever the dealer holds.
        Early = "early",
        /// Early, and never against an ace.
        EarlyTen = "early-ten",
    }
}
