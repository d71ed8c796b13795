//! The game: typed cards, your view of it, and an engine to search with.

// A bot uses only the parts that it needs.
#![allow(dead_code, unused_imports)]

mod cards;
mod contract;
mod hand;
mod sampler;
mod turn;

/// The messages of proto/bot.proto.
pub mod proto {
    tonic::include_proto!("king.v1");
}

pub use cards::{Card, Cards, Suit};
pub use contract::Contract;
pub use hand::{Deal, Hand, Play, Void};
pub use proto::{Choice, Ruleset, View};
pub use turn::Turn;
