//! The ledger.

use super::column::{CREATED_AT, Fill, ID, boolean, date, integer, money, text, timestamp};
use super::table::{Derived, Table};

pub static FIN_ACCOUNTS: Table = Table {
    name: "fin_accounts",
    domains: &["财务"],
    family: Some("fin"),
    audit_module: Some("finance"),
    columns: &[
        ID,
        text("account_no").unique(),
        text("account_name"),
        text("account_type"),
        text("institution"),
        text("role"),
        money("balance_current"),
        CREATED_AT,
    ],
    searched: &["account_no", "account_name", "institution"],
    titled_by: &["account_name", "account_no"],
    ..Table::PLAIN
};

pub static FIN_TRANSACTIONS: Table = Table {
    name: "fin_transactions",
    domains: &["财务"],
    family: Some("fin"),
    audit_module: Some("finance"),
    columns: &[
        text("tx_id").required(),
        date("tx_date"),
        text("book_month"),
        text("direction").one_of(&["expense", "income", "neutral"]),
        money("amount"),
        text("currency"),
        text("category_l1"),
        text("category_l2"),
        text("funding_account_no"),
        text("funding_account_name"),
        text("counterparty_name"),
        text("goods_desc"),
        text("notes"),
        text("bank_flow_memo"),
        text("tx_type_raw"),
        text("match_status"),
        text("source_primary"),
        text("source_kind"),
        boolean("is_consumption"),
        boolean("reviewed"),
        CREATED_AT,
    ],
    key: "tx_id",
    key_lead: "manual-????????-",
    derived: &[Derived { column: "book_month", from: "tx_date", by: month_of }],
    order: "tx_date.desc,tx_id.desc",
    searched: &["counterparty_name", "goods_desc", "notes", "bank_flow_memo", "tx_type_raw"],
    titled_by: &["goods_desc", "counterparty_name", "notes"],
    body: Some("notes"),
    ..Table::PLAIN
};

pub static FIN_TX_SPLITS: Table = Table {
    name: "fin_tx_splits",
    domains: &["财务"],
    columns: &[ID, text("category_l1"), text("category_l2"), text("notes"), CREATED_AT],
    searched: &["category_l1", "category_l2", "notes"],
    ..Table::PLAIN
};

pub static FIN_CATEGORIES: Table = Table {
    name: "fin_categories",
    domains: &["财务"],
    family: Some("fin"),
    audit_module: Some("finance"),
    columns: &[
        text("id").required().or(Fill::NewId),
        text("name"),
        text("parent_id").references("fin_categories"),
        integer("level"),
        text("direction"),
        integer("sort_order"),
        boolean("is_active"),
        CREATED_AT,
    ],
    order: "sort_order",
    searched: &["name"],
    titled_by: &["name"],
    seeded_by_name: true,
    ..Table::PLAIN
};

pub static FIN_CATEGORY_RULES: Table = Table {
    name: "fin_category_rules",
    domains: &["财务"],
    columns: &[ID, text("pattern"), text("category_l1"), text("category_l2"), CREATED_AT],
    searched: &["pattern", "category_l1", "category_l2"],
    ..Table::PLAIN
};

pub static FIN_BUDGETS: Table = Table {
    name: "fin_budgets",
    domains: &["财务"],
    columns: &[ID, text("category_l1"), text("notes"), CREATED_AT],
    searched: &["category_l1", "notes"],
    ..Table::PLAIN
};

pub static FIN_GOALS: Table = Table {
    name: "fin_goals",
    domains: &["财务"],
    columns: &[ID, text("name"), text("notes"), CREATED_AT],
    searched: &["name", "notes"],
    titled_by: &["name"],
    ..Table::PLAIN
};

pub static FIN_IMPORT_BATCHES: Table = Table {
    name: "fin_import_batches",
    domains: &["财务"],
    columns: &[
        text("batch_id").required(),
        text("source"),
        text("period"),
        integer("rows"),
        timestamp("imported_at"),
    ],
    key: "batch_id",
    order: "imported_at.desc",
    searched: &["batch_id", "source", "period"],
    titled_by: &["batch_id"],
    ..Table::PLAIN
};

pub static FIN_IOU: Table = Table {
    name: "fin_iou",
    domains: &["财务"],
    columns: &[ID, text("counterparty_name"), text("notes"), CREATED_AT],
    searched: &["counterparty_name", "notes"],
    titled_by: &["counterparty_name"],
    ..Table::PLAIN
};

pub static FIN_LOANS: Table = Table {
    name: "fin_loans",
    domains: &["财务"],
    columns: &[ID, text("name"), text("counterparty"), text("notes"), CREATED_AT],
    searched: &["name", "counterparty", "notes"],
    titled_by: &["name"],
    ..Table::PLAIN
};

pub static FIN_REPAY_SCHEDULES: Table = Table {
    name: "fin_repay_schedules",
    domains: &["财务"],
    columns: &[ID, text("status"), CREATED_AT],
    searched: &["status"],
    ..Table::PLAIN
};

pub static FIN_SUBSCRIPTIONS: Table = Table {
    name: "fin_subscriptions",
    domains: &["财务"],
    columns: &[ID, text("name"), text("notes"), CREATED_AT],
    searched: &["name", "notes"],
    titled_by: &["name"],
    ..Table::PLAIN
};

pub static FIN_RECURRING_RULES: Table = Table {
    name: "fin_recurring_rules",
    domains: &["财务"],
    columns: &[ID, text("name"), text("counterparty_name"), text("notes"), CREATED_AT],
    searched: &["name", "counterparty_name", "notes"],
    titled_by: &["name", "counterparty_name"],
    ..Table::PLAIN
};

pub static FIN_VIEWS: Table = Table {
    name: "fin_views",
    domains: &["财务"],
    columns: &[ID, text("name"), CREATED_AT],
    searched: &["name"],
    titled_by: &["name"],
    ..Table::PLAIN
};

fn month_of(date: &str) -> String {
    crate::text::first_chars(date, "YYYY-MM".len()).to_owned()
}
