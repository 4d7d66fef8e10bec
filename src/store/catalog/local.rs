//! Tables that stay on this machine, beside whichever store is in use.

use super::column::{CREATED_AT, ID, bigint, boolean, json, text, uuid};
use super::table::Table;

/// The journal: one row for each write, with what it takes to undo or repeat it.
pub static OPERATIONS: Table = Table {
    name: "wb_operations",
    columns: &[
        bigint("number").required(),
        ID,
        CREATED_AT,
        bigint("bytes_so_far").required(),
        text("actor").required(),
        text("command").required(),
        text("state").required(),
        uuid("undoes"),
        boolean("needs_admin").required(),
        text("idempotency_key"),
        text("fingerprint"),
        text("irreversible"),
        text("summary").required(),
        json("outline"),
        json("result"),
        json("audit_rows"),
        json("changes"),
    ],
    order: "number.desc",
    titled_by: &["summary"],
    ..Table::PLAIN
};

pub static UPLOADS: Table = Table {
    name: "wb_uploads",
    columns: &[
        ID,
        text("host").required(),
        text("sha256").required(),
        text("name"),
        json("result"),
        CREATED_AT,
    ],
    titled_by: &["name"],
    ..Table::PLAIN
};
