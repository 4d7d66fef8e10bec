//! Gives a new local workbench its categories.

use rusqlite_migration::{HookError, HookResult};

use super::failure::Failure;
use super::write;
use crate::store::catalog::built_in_rows;

pub(super) fn insert_built_in_rows(transaction: &rusqlite::Transaction) -> HookResult {
    for (table, row) in built_in_rows() {
        write::insert(transaction, table, &row).map_err(|failure| match failure {
            Failure::Sqlite(cause) => HookError::from(cause),
            Failure::Explained(error) => HookError::Hook(error.message),
        })?;
    }
    Ok(())
}
