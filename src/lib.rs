//! The inside of the `wb-mcp` binary; docs/architecture.md is the map. This is no public API.

pub mod classifier;
pub mod clients;
pub mod config;
pub mod error;
pub mod images;
pub mod net;
pub mod surface;
pub mod text;
pub mod vault;
pub mod worklore;
pub mod xray;
