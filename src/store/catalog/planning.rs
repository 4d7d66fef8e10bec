//! Todos, events and development work.

use super::column::{
    CREATED_AT, Fill, ID, boolean, date, integer, json, tags, text, timestamp, uuid,
};
use super::table::{Guard, Table};

pub static TODOS: Table = Table {
    name: "todos",
    domains: &["待办"],
    family: Some("todo"),
    audit_module: Some("todo"),
    columns: &[
        ID,
        text("title"),
        text("description"),
        text("notes"),
        text("status").one_of(&["pending", "featured", "completed"]),
        text("priority").one_of(&["high", "medium", "low"]),
        text("category"),
        tags("tags"),
        date("todo_date"),
        timestamp("end_at"),
        timestamp("completed_at"),
        boolean("all_day"),
        text("task_source"),
        uuid("dev_idea_id"),
        uuid("dev_bug_id"),
        text("dev_kind"),
        text("dev_module"),
        CREATED_AT,
    ],
    searched: &["title", "description", "notes"],
    titled_by: &["title"],
    body: Some("description"),
    ..Table::PLAIN
};

pub static TODO_CATEGORIES: Table = Table {
    name: "todo_categories",
    domains: &["待办"],
    family: Some("todo-category"),
    audit_module: Some("todo"),
    columns: &[
        ID,
        text("name"),
        uuid("parent_id").references("todo_categories"),
        text("description"),
        integer("sort_order"),
        CREATED_AT,
    ],
    order: "sort_order,created_at",
    searched: &["name", "description"],
    titled_by: &["name"],
    seeded_by_name: true,
    ..Table::PLAIN
};

pub static SCHEDULES: Table = Table {
    name: "schedules",
    domains: &["日程"],
    family: Some("schedule"),
    audit_module: Some("schedule"),
    columns: &[
        ID,
        text("title"),
        text("content"),
        text("location"),
        timestamp("start_at"),
        timestamp("end_at"),
        boolean("is_done").or(Fill::False),
        CREATED_AT,
    ],
    order: "start_at.desc",
    searched: &["title", "content", "location"],
    titled_by: &["title", "content"],
    body: Some("content"),
    ..Table::PLAIN
};

pub static SCHEDULE_CATEGORIES: Table = Table {
    name: "schedule_categories",
    domains: &["日程"],
    columns: &[ID, text("name"), text("description"), CREATED_AT],
    searched: &["name", "description"],
    titled_by: &["name"],
    ..Table::PLAIN
};

pub static SYNC_OUTBOX: Table = Table {
    name: "sync_outbox",
    domains: &["日程"],
    columns: &[ID, text("entity"), text("row_id"), text("last_error"), CREATED_AT],
    searched: &["entity", "row_id", "last_error"],
    ..Table::PLAIN
};

pub static AI_BUGS: Table = Table {
    name: "ai_bugs",
    domains: &["AI开发"],
    family: Some("bug"),
    audit_module: Some("ai"),
    columns: &[
        ID,
        text("title"),
        text("description"),
        text("module"),
        text("kind"),
        text("severity"),
        text("status"),
        text("source"),
        uuid("todo_id"),
        timestamp("fixed_at"),
        CREATED_AT,
    ],
    searched: &["title", "description", "module"],
    titled_by: &["title"],
    body: Some("description"),
    ..Table::PLAIN
};

pub static AI_IDEAS: Table = Table {
    name: "ai_ideas",
    domains: &["AI开发"],
    family: Some("idea"),
    audit_module: Some("ai"),
    columns: &[
        ID,
        text("title"),
        text("one_liner"),
        text("raw_input"),
        text("status"),
        text("source_type"),
        uuid("todo_id"),
        CREATED_AT,
    ],
    searched: &["title", "raw_input", "one_liner"],
    titled_by: &["title", "raw_input"],
    body: Some("raw_input"),
    ..Table::PLAIN
};

pub static DEV_TASKS: Table = Table {
    name: "dev_tasks",
    domains: &["AI开发"],
    family: Some("dev-task"),
    audit_module: Some("ai"),
    columns: &[
        text("id").required(),
        text("title"),
        text("status"),
        integer("current_stage"),
        json("source_bug_ids"),
        json("stages"),
        timestamp("updated_at").or(Fill::Now),
        CREATED_AT,
    ],
    key_lead: "dt_",
    guard: Guard::ClientStamp,
    searched: &["title"],
    titled_by: &["title"],
    ..Table::PLAIN
};

pub static AI_DEV_DIARIES: Table = Table {
    name: "ai_dev_diaries",
    domains: &["AI开发"],
    columns: &[ID, text("content_md"), CREATED_AT],
    searched: &["content_md"],
    ..Table::PLAIN
};

pub static AI_MODULES: Table = Table {
    name: "ai_modules",
    domains: &["AI开发"],
    columns: &[ID, text("name"), CREATED_AT],
    searched: &["name"],
    titled_by: &["name"],
    ..Table::PLAIN
};

pub static AI_RESOURCES: Table = Table {
    name: "ai_resources",
    domains: &["AI开发"],
    columns: &[ID, text("title"), text("url"), text("summary"), CREATED_AT],
    searched: &["title", "url", "summary"],
    titled_by: &["title", "url"],
    ..Table::PLAIN
};
