//! Typed queries and changes, and the two stores that translate them. Nothing here knows a command.

pub mod catalog;
mod change;
pub mod gateway;
pub mod postgres;
mod query;
mod reader;
mod resolve;
pub mod sqlite;
pub mod value;

pub use self::catalog::Table;
pub use self::change::{Change, Edit};
pub use self::query::{Comparison, Filter, Query};
pub use self::reader::Reader;
pub use self::value::{Row, RowExt};
