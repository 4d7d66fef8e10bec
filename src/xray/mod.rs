//! The offline capability scanner. It reads text as data: it runs nothing and fetches nothing.
//! Every pattern is a finite automaton applied to a line at a time, so a scan takes linear time.

mod agent_config;
mod behavior;
mod downloads;
mod folder;
mod lines;
mod pattern;
mod report;
mod rules;
mod scan;
pub mod secrets;
mod tier;

#[cfg(test)]
mod tests;

use sha2::{Digest, Sha256};

pub use self::folder::scan_path;
pub use self::report::Report;
use self::scan::Scan;
pub use self::tier::Tier;
use crate::error::{Error, Result};

/// Tiers from different rule sets are not comparable: raise this when a rule changes.
pub const SCANNER_VERSION: &str = "wb-xray/1";

/// How much of one file is hashed and scanned, and the most that a text may hold.
pub const MAX_BYTES: usize = 2_000_000;

/// Scans `text` as if it were a file called `name`, which is part of the hash.
pub fn scan_text(name: &str, text: &str) -> Result<Report> {
    check_size(text)?;
    let mut scan = Scan::default();
    scan.hash(name, text.as_bytes());
    scan.read(name, text);
    Ok(scan.finish(name))
}

pub fn check_size(text: &str) -> Result<()> {
    if text.len() <= MAX_BYTES {
        return Ok(());
    }
    Err(Error::validation(format!("the text has {} bytes; the limit is {MAX_BYTES}", text.len()))
        .hint("Split it into smaller parts."))
}

pub fn sha256_hex(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}
