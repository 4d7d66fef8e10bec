//! What people write and read: capsules, notes, books, canvases and the vault's index.

use super::column::{
    CREATED_AT, Fill, ID, bigint, date, decimal, integer, json, tags, text, timestamp,
};
use super::table::{Derived, Guard, Table};
use crate::text::markdown::plain_text;

pub static CAPSULES: Table = Table {
    name: "capsules",
    domains: &["闪念笔记"],
    family: Some("capsule"),
    audit_module: Some("capsule"),
    columns: &[
        ID,
        text("title"),
        text("content"),
        text("category"),
        tags("tags"),
        text("source"),
        timestamp("updated_at"),
        CREATED_AT,
    ],
    searched: &["content", "title"],
    titled_by: &["title", "content"],
    body: Some("content"),
    ..Table::PLAIN
};

pub static CAPSULE_TAGS: Table = Table {
    name: "capsule_tags",
    domains: &["闪念笔记"],
    columns: &[ID, text("name"), CREATED_AT],
    searched: &["name"],
    titled_by: &["name"],
    ..Table::PLAIN
};

pub static CAPSULE_CATEGORIES: Table = Table {
    name: "capsule_categories",
    domains: &["闪念笔记"],
    columns: &[ID, text("name"), CREATED_AT],
    searched: &["name"],
    titled_by: &["name"],
    ..Table::PLAIN
};

pub static DIARIES: Table = Table {
    name: "diaries",
    domains: &["闪念笔记"],
    family: Some("diary"),
    columns: &[
        ID,
        text("title"),
        text("content_md"),
        text("plain_text"),
        text("category"),
        tags("tags"),
        text("source"),
        date("entry_date"),
        timestamp("updated_at"),
        CREATED_AT,
    ],
    guard: Guard::ServerStamp,
    derived: &[Derived { column: "plain_text", from: "content_md", by: plain_text }],
    order: "entry_date.desc,created_at.desc",
    searched: &["title", "plain_text", "content_md"],
    titled_by: &["title", "plain_text", "content_md"],
    body: Some("content_md"),
    ..Table::PLAIN
};

pub static NOTES: Table = Table {
    name: "notes",
    domains: &["闪念笔记"],
    family: Some("note"),
    columns: &[
        ID,
        text("title"),
        text("content_md"),
        text("plain_text"),
        text("category"),
        tags("tags"),
        text("source"),
        timestamp("updated_at"),
        CREATED_AT,
    ],
    guard: Guard::ServerStamp,
    derived: &[Derived { column: "plain_text", from: "content_md", by: plain_text }],
    searched: &["title", "plain_text", "content_md"],
    titled_by: &["title", "plain_text", "content_md"],
    body: Some("content_md"),
    ..Table::PLAIN
};

pub static TAG_META: Table =
    Table {
        name: "tag_meta", domains: &["闪念笔记"], columns: &[ID, CREATED_AT], ..Table::PLAIN
    };

pub static THOUGHT_NOTES: Table = Table {
    name: "thought_notes",
    domains: &["闪念笔记"],
    columns: &[
        ID,
        text("title"),
        text("question"),
        text("conclusion"),
        json("methods_used"),
        CREATED_AT,
    ],
    searched: &["title", "question", "conclusion"],
    titled_by: &["title"],
    ..Table::PLAIN
};

pub static OBSIDIAN_NOTES: Table = Table {
    name: "obsidian_notes",
    domains: &["闪念笔记"],
    columns: &[ID, text("title"), text("content"), CREATED_AT],
    searched: &["title", "content"],
    titled_by: &["title", "content"],
    ..Table::PLAIN
};

pub static KNOWLEDGE_CARDS: Table = Table {
    name: "knowledge_cards",
    domains: &["闪念笔记"],
    audit_module: Some("knowledge"),
    columns: &[ID, text("name"), text("one_liner"), text("content_md"), tags("tags"), CREATED_AT],
    searched: &["name", "one_liner", "content_md"],
    titled_by: &["name"],
    ..Table::PLAIN
};

pub static BOOKS: Table = Table {
    name: "books",
    domains: &["成长"],
    family: Some("book"),
    audit_module: Some("growth"),
    columns: &[
        ID,
        text("title"),
        text("author"),
        text("format"),
        text("file_path"),
        bigint("file_size"),
        text("status"),
        decimal("progress").or(Fill::Zero),
        json("metadata"),
        timestamp("updated_at").or(Fill::Now),
        CREATED_AT,
    ],
    guard: Guard::ClientStamp,
    order: "updated_at.desc",
    searched: &["title", "author"],
    titled_by: &["title"],
    ..Table::PLAIN
};

pub static ARTICLES: Table = Table {
    name: "articles",
    domains: &["成长"],
    columns: &[
        ID,
        text("title"),
        text("author"),
        text("url"),
        text("status"),
        decimal("rating"),
        text("summary"),
        text("golden_quote"),
        timestamp("collected_at"),
        CREATED_AT,
    ],
    searched: &["title", "author", "url"],
    titled_by: &["title", "url"],
    ..Table::PLAIN
};

pub static ARTICLES_INBOX: Table = Table {
    name: "articles_inbox",
    domains: &["成长"],
    audit_module: Some("capture"),
    columns: &[
        ID,
        text("url").required(),
        text("title"),
        text("summary"),
        text("status"),
        text("source"),
        CREATED_AT,
    ],
    searched: &["title", "url", "summary"],
    titled_by: &["title", "url"],
    ..Table::PLAIN
};

pub static PRACTICES: Table = Table {
    name: "practices",
    domains: &["成长"],
    columns: &[
        ID,
        text("text"),
        text("status"),
        text("origin_note"),
        text("done_note"),
        CREATED_AT,
    ],
    searched: &["text", "origin_note", "done_note"],
    titled_by: &["text"],
    ..Table::PLAIN
};

pub static READING_REPORTS: Table = Table {
    name: "reading_reports",
    domains: &["成长"],
    columns: &[ID, text("period_type"), date("period_start"), text("content_md"), CREATED_AT],
    searched: &["content_md"],
    ..Table::PLAIN
};

pub static CANVASES: Table = Table {
    name: "canvases",
    domains: &["画布"],
    audit_module: Some("canvas"),
    columns: &[
        ID,
        text("title"),
        text("description"),
        text("status"),
        tags("tags"),
        timestamp("updated_at"),
        CREATED_AT,
    ],
    searched: &["title", "description"],
    titled_by: &["title"],
    ..Table::PLAIN
};

pub static CANVAS_REFS: Table = Table {
    name: "canvas_refs",
    domains: &["画布"],
    columns: &[ID, text("ref_type"), text("ref_id"), CREATED_AT],
    searched: &["ref_type", "ref_id"],
    ..Table::PLAIN
};

pub static HTML_ARTIFACTS: Table = Table {
    name: "html_artifacts",
    domains: &["画布", "产物"],
    columns: &[
        ID,
        text("version_key"),
        integer("version"),
        text("title"),
        text("description"),
        text("file_path"),
        integer("file_size"),
        text("source"),
        CREATED_AT,
    ],
    searched: &["title", "description", "file_path"],
    titled_by: &["title"],
    ..Table::PLAIN
};

pub static ANNOTATIONS: Table = Table {
    name: "annotations",
    columns: &[
        ID,
        text("target_type"),
        text("kind"),
        text("selected_text"),
        text("note_text"),
        CREATED_AT,
    ],
    searched: &["selected_text", "note_text"],
    titled_by: &["selected_text"],
    ..Table::PLAIN
};

pub static VAULT_FILES: Table = Table {
    name: "vault_files",
    family: Some("vault"),
    columns: &[ID, text("path").unique(), text("title"), integer("size"), timestamp("mtime")],
    order: "path",
    searched: &["title", "path"],
    titled_by: &["title", "path"],
    ..Table::PLAIN
};
