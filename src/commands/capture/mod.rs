//! `add`, `done`, `today` and the small record families.

mod add;
mod book;
pub(super) mod bug;
mod capsule;
mod capsule_tags;
mod done;
mod entry;
mod idea;
pub(super) mod mirror;
mod rows;
mod schedule;
mod timing;
mod today;

use self::book::Book;
use self::bug::Bug;
use self::capsule::Capsule;
pub(super) use self::entry::{Capture, Form, Wishes};
use self::idea::Idea;
use self::schedule::Schedule;
use super::shared::record::Record;
use crate::grammar::{Domain, Spec};

pub(super) fn specs() -> Vec<Spec> {
    let general = [
        Spec::read::<today::Today>("today", "Today's events, what is due, and the work in hand")
            .returns("date,weekday,time,zone,notice,events,due,overdue,undated,bugs,dev_tasks")
            .domain(Domain::Query),
        Spec::write::<add::Add>("add", "Record anything; its type and time are worked out")
            .example("add 明天下午3点和老王开会")
            .returns("type,reason,writes,classified_by,understood,notes")
            .bounded_by_tables()
            .tool(
                "wb_add",
                "Record anything in the user's own words. Its type and time are worked out, and the result says how.",
                &["text*", "type:kind"],
            ),
        Spec::write::<done::Done>("done", "Complete a todo, idea, bug or event")
            .example("done 3f2a")
            .bounded_by_tables(),
    ];
    let families = [events(), capsules(), ideas(), bugs(), books()];
    Domain::Manage.of(general).into_iter().chain(families.into_iter().flatten()).collect()
}

fn events() -> Vec<Spec> {
    Domain::Todo.of([
        Spec::read::<schedule::Today>("schedule today", "List the events that run today")
            .by_default(),
        Spec::read::<schedule::List>(
            "schedule list",
            "List events, latest first; with --since, soonest first",
        )
        .example("schedule list --since today"),
        Schedule::show("schedule show", "Show one event").example("schedule show 3f2a"),
        Spec::write::<Capture<schedule::New>>("schedule add", "Add an event")
            .example("schedule add 下周三2点到4点评审 --loc 三楼")
            .tool("wb_schedule_add", "Add an event.", &["text*", "at", "loc"]),
        Spec::write::<schedule::Edit>("schedule edit", "Change or move an event")
            .example("schedule edit 3f2a --at \"2027-01-15 14:00\""),
        Spec::write::<schedule::Done>("schedule done", "Mark an event as done")
            .example("schedule done 3f2a"),
        Spec::write::<schedule::Del>("schedule del", "Delete an event")
            .example("schedule del 3f2a"),
    ])
}

fn capsules() -> Vec<Spec> {
    Domain::Todo.of([
        Spec::read::<capsule::List>("capsule list", "List quick thoughts, newest first")
            .example("capsule list --tag 读书")
            .by_default(),
        Capsule::show("capsule show", "Show one quick thought").example("capsule show 3f2a"),
        Spec::read::<capsule::Search>(
            "capsule search",
            "Find quick thoughts by a phrase, a tag or their dates",
        )
        .example("capsule search 精力 --since 2026-01-01"),
        Spec::write::<Capture<capsule::New>>(
            "capsule add",
            "Add a quick thought; its #hashtags become its tags",
        )
        .example("capsule add 少即是多 #设计"),
        Spec::write::<capsule::Edit>("capsule edit", "Replace a quick thought's title or text")
            .example("capsule edit 3f2a --title 减法"),
        Spec::read_or_write::<capsule_tags::Tag>(
            "capsule tag",
            "Count the tags in use, change one thought's tags, or rename a tag",
        )
        .example("capsule tag 3f2a --add 设计"),
        Spec::write::<capsule::Del>("capsule del", "Delete a quick thought")
            .example("capsule del 3f2a"),
    ])
}

fn ideas() -> Vec<Spec> {
    Domain::Todo.of([
        Spec::read::<idea::List>("idea list", "List ideas, newest first")
            .example("idea list --status 待评估")
            .by_default(),
        Idea::show("idea show", "Show one idea").example("idea show 3f2a"),
        Spec::write::<Capture<idea::New>>("idea add", "Add an idea, with a todo that mirrors it")
            .example("idea add 给待办加个批量导出功能")
            .tool(
                "wb_idea_add",
                "Add a product idea, with a todo that mirrors it.",
                &["raw*:text", "title"],
            ),
        Spec::write::<idea::Edit>("idea edit", "Change an idea; its todo follows")
            .example("idea edit 3f2a --status 孵化中"),
        Spec::write::<idea::Done>("idea done", "Mark an idea as 已落地 and complete its todo")
            .example("idea done 3f2a"),
        Spec::write::<mirror::Del<Idea>>("idea del", "Delete an idea and its todo")
            .example("idea del 3f2a"),
    ])
}

fn bugs() -> Vec<Spec> {
    Domain::Todo.of([
        Spec::read::<bug::List>("bug list", "List bugs and improvements, newest first")
            .example("bug list --open")
            .by_default(),
        Bug::show("bug show", "Show one bug").example("bug show 3f2a"),
        Spec::write::<Capture<bug::New>>("bug add", "Add a bug, with a todo that mirrors it")
            .example("bug add 看板刷新时闪烁 --module 看板 --severity high"),
        Spec::write::<bug::Edit>("bug edit", "Change a bug; its todo follows")
            .example("bug edit 3f2a --status fixing"),
        Spec::write::<bug::Fix>("bug fix", "Mark a bug as fixed and complete its todo")
            .example("bug fix 3f2a"),
        Spec::write::<bug::Fix>("bug done", "The same as `bug fix`").example("bug done 3f2a"),
        Spec::write::<mirror::Del<Bug>>("bug del", "Delete a bug and its todo")
            .example("bug del 3f2a"),
    ])
}

fn books() -> Vec<Spec> {
    Domain::Todo.of([
        Spec::read::<book::List>("book list", "List books, latest change first").by_default(),
        Book::show("book show", "Show one book").example("book show 3f2a"),
        Spec::write::<book::Add>("book add", "Record an e-book file; nothing is uploaded")
            .example("book add --file 三体.epub"),
        Spec::write::<book::Edit>("book edit", "Change a book's title, author, status or progress")
            .example("book edit 3f2a --progress 0.4"),
        Spec::write::<book::Del>("book del", "Delete a book's record; its file stays")
            .example("book del 3f2a"),
    ])
}
