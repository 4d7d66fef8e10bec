//! The promises in docs/trust.md.

mod crashes;
mod faults;
mod formats;
mod parity;
mod processes;
mod retries;
mod stored_files;
mod transfer;
mod undo;
