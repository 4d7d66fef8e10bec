//! The row that each type of entry becomes, as the workbench's web pages expect it.

use super::bug::{self, Bug};
use super::entry::Entry;
use super::idea::Idea;
use super::mirror::Origin;
use crate::commands::note::{Diary, Kind as _, Note};
use crate::commands::todo::fields::{DEFAULT_CATEGORY, PENDING};
use crate::engine::Context;
use crate::row;
use crate::store::catalog::{
    AI_BUGS, AI_IDEAS, ARTICLES_INBOX, CAPSULES, DIARIES, NOTES, SCHEDULES, TODOS,
};
use crate::store::{Row, Table};
use crate::text::classify::{Kind, first_link, is_improvement};
use crate::text::tags::hashtags;

/// Without its times, which `timing` adds.
pub(super) fn new_record(cx: &Context, entry: &Entry) -> (&'static Table, Row) {
    let Entry { text, details, .. } = entry;
    let title = match (entry.title.as_str(), entry.kind) {
        ("", Kind::Todo) => "（未命名待办）",
        ("", Kind::Schedule) => "（未命名日程）",
        ("", Kind::Bug) => "（未命名开发待办）",
        (title, _) => title,
    };
    let (table, mut record) = match entry.kind {
        Kind::Todo => (
            &TODOS,
            row! {
                "description": text, "status": PENDING, "priority": details.priority.unwrap_or("medium"),
                "category": details.category.as_deref().unwrap_or(DEFAULT_CATEGORY),
                "task_source": details.task_source,
            },
        ),
        Kind::Schedule => (
            &SCHEDULES,
            row! { "content": text, "location": details.location.as_deref().unwrap_or_default() },
        ),
        // A book is made from a file; words alone are kept as a capsule.
        Kind::Capsule | Kind::Book => (
            &CAPSULES,
            row! { "content": text, "category": "inbox", "tags": hashtags(text), "source": "wb-cli" },
        ),
        Kind::Diary => (&DIARIES, Diary::new_row(cx, text)),
        Kind::Note => (&NOTES, Note::new_row(cx, text)),
        Kind::Article => (
            &ARTICLES_INBOX,
            row! { "url": first_link(text), "status": "pending", "source": "CLI" },
        ),
        Kind::Idea => (
            &AI_IDEAS,
            row! {
                "raw_input": text, "one_liner": details.one_liner.as_deref().unwrap_or(title),
                "status": Idea::OPEN, "source_type": "cli",
            },
        ),
        Kind::Bug => (
            &AI_BUGS,
            row! {
                "description": text, "status": Bug::OPEN, "source": "cli",
                "kind": details.bug_kind.unwrap_or(if is_improvement(text) { bug::IMPROVEMENT } else { bug::FAULT }),
                "module": details.module.as_deref().unwrap_or_default(),
                "severity": details.severity.unwrap_or("medium"),
            },
        ),
    };
    record.shift_insert(0, "title".to_owned(), title.into());
    (table, record)
}
