//! `todo`: things to do.

mod fields;
mod read;
mod write;

use crate::grammar::{Domain, Spec};
use crate::store::catalog::TODOS;

pub(super) fn specs() -> Vec<Spec> {
    Domain::Todo.of([
        Spec::read::<read::List>("todo list", "List todos, newest first")
            .example("todo list --open")
            .by_default(),
        Spec::read::<read::Show>("todo show", "Show one todo")
            .example("todo show 3f2a")
            .shows(&TODOS),
        Spec::write::<write::Add>("todo add", "Add a todo")
            .example("todo add 提交报销单 --due 2027-01-15 --priority high --tag 财务")
            .tool(
                "wb_todo_add",
                "Add a todo.",
                &["text*", "due", "priority", "category", "tags:tag"],
            ),
        Spec::write::<write::Done>("todo done", "Complete a todo").example("todo done 3f2a").tool(
            "wb_todo_done",
            "Complete a todo.",
            &["id*"],
        ),
        Spec::write::<write::Edit>("todo edit", "Change a todo")
            .example("todo edit 3f2a --priority low --due none")
            .tool(
                "wb_todo_edit",
                "Change a todo; give only the fields that change.",
                &["id*", "title", "priority", "due", "category", "status"],
            ),
        Spec::write::<write::Tag>("todo tag", "Add or remove a todo's tags")
            .example("todo tag 3f2a --add 紧急,家里")
            .tool("wb_todo_tag", "Add or remove a todo's tags.", &["id*", "add", "del"]),
        Spec::write::<write::Del>("todo del", "Delete a todo").example("todo del 3f2a").tool(
            "wb_todo_del",
            "Delete a todo.",
            &["id*"],
        ),
    ])
}
