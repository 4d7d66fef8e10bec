//! `table show`: the way to read on in a row that has no `show` of its own.

use clap::Args;
use serde_json::json;

use crate::engine::{Context, Read, Reply};
use crate::error::Result;
use crate::store::catalog;

#[derive(Args)]
pub(super) struct Show {
    /// The table's name
    name: String,
    /// The row's key, or its first 4 or more characters
    id: String,
}

impl Read for Show {
    fn answer(&self, cx: &Context) -> Result<Reply> {
        let table = catalog::table(&self.name)?;
        let row = cx.store.resolve(table, &self.id)?;
        Ok(Reply::new(json!({ "table": table.name, "row": row })).rows_at("/row", table))
    }
}
