//! People, requests, projects, decisions and the audit log.

use super::column::{CREATED_AT, ID, boolean, date, integer, json, tags, text, timestamp, uuid};
use super::table::Table;

pub static PEOPLE: Table = Table {
    name: "people",
    domains: &["人脉"],
    audit_module: Some("people"),
    columns: &[
        ID,
        text("name"),
        text("organization"),
        text("department"),
        text("job_title"),
        text("category"),
        integer("intimacy"),
        text("work_scope"),
        text("report_to"),
        date("met_at"),
        text("meet_context"),
        json("phones"),
        json("wechat"),
        tags("tags"),
        text("relationship_notes"),
        text("ai_summary"),
        timestamp("last_contact_at"),
        CREATED_AT,
    ],
    order: "name",
    searched: &["name", "organization", "job_title"],
    titled_by: &["name"],
    ..Table::PLAIN
};

pub static PERSON_ALIASES: Table = Table {
    name: "person_aliases",
    domains: &["人脉"],
    columns: &[ID, text("alias"), text("note"), CREATED_AT],
    searched: &["alias", "note"],
    titled_by: &["alias"],
    ..Table::PLAIN
};

pub static PERSON_INTERACTIONS: Table = Table {
    name: "person_interactions",
    domains: &["人脉"],
    columns: &[
        ID,
        uuid("person_id").references("people"),
        timestamp("happened_at"),
        text("type"),
        text("subject"),
        text("content"),
        text("outcome"),
        CREATED_AT,
    ],
    searched: &["subject", "content", "outcome"],
    titled_by: &["content"],
    ..Table::PLAIN
};

pub static OCCASIONS: Table = Table {
    name: "occasions",
    domains: &["ORPT"],
    columns: &[
        ID,
        date("occ_date"),
        text("occ_type"),
        text("title"),
        text("raw_content"),
        text("status"),
        text("source_note"),
        text("orpt_category"),
        CREATED_AT,
    ],
    searched: &["title", "raw_content", "source_note"],
    titled_by: &["title"],
    ..Table::PLAIN
};

pub static REQUESTS: Table = Table {
    name: "requests",
    domains: &["ORPT"],
    columns: &[
        ID,
        text("code"),
        text("title"),
        text("detail"),
        text("status"),
        text("priority"),
        date("deadline"),
        text("owner"),
        text("orpt_category"),
        CREATED_AT,
    ],
    searched: &["title", "detail", "code"],
    titled_by: &["title", "code"],
    ..Table::PLAIN
};

pub static REQUEST_OCCASIONS: Table = Table {
    name: "request_occasions",
    domains: &["ORPT"],
    columns: &[ID, text("excerpt")],
    order: "id",
    searched: &["excerpt"],
    ..Table::PLAIN
};

pub static PROJECTS: Table = Table {
    name: "projects",
    domains: &["ORPT"],
    columns: &[
        ID,
        text("code"),
        text("name"),
        text("goal"),
        text("status"),
        text("owner"),
        date("planned_start"),
        date("planned_end"),
        text("orpt_category"),
        CREATED_AT,
    ],
    searched: &["name", "goal", "code"],
    titled_by: &["name", "code"],
    ..Table::PLAIN
};

pub static ORG_KNOWLEDGE: Table = Table {
    name: "org_knowledge",
    domains: &["ORPT"],
    audit_module: Some("knowledge"),
    columns: &[ID, text("type"), text("content"), text("source"), CREATED_AT],
    searched: &["type", "content", "source"],
    titled_by: &["content"],
    ..Table::PLAIN
};

pub static DECISION_LOGS: Table = Table {
    name: "decision_logs",
    domains: &["决策"],
    audit_module: Some("orpt"),
    columns: &[
        ID,
        text("input_text"),
        text("engine"),
        text("model"),
        json("decision"),
        boolean("refined"),
        CREATED_AT,
    ],
    searched: &["input_text"],
    ..Table::PLAIN
};

pub static ACTION_LOGS: Table = Table {
    name: "action_logs",
    domains: &["日志"],
    columns: &[
        ID,
        text("actor"),
        text("module"),
        text("action"),
        text("target_id"),
        json("detail"),
        CREATED_AT,
    ],
    searched: &["actor", "module", "action"],
    titled_by: &["actor"],
    ..Table::PLAIN
};
