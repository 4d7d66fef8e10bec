//! `todo` and `todo-category`: things to do.

mod category;
pub(super) mod fields;
mod read;
mod write;

pub(super) use self::category::Categories;
use self::fields::Todo;
pub(super) use self::write::complete;
use super::capture::Capture;
use super::shared::record::Record;
use crate::grammar::{Domain, Spec};
use crate::store::catalog::TODO_CATEGORIES;

pub(super) fn specs() -> Vec<Spec> {
    Domain::Todo.of([
        Spec::read::<read::List>("todo list", "List todos, newest first")
            .example("todo list --open")
            .by_default(),
        Todo::show("todo show", "Show one todo").example("todo show 3f2a"),
        Spec::write::<Capture<write::New>>(
            "todo add",
            "Add a todo; a date in its text becomes its due date",
        )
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
        Spec::read::<category::List>("todo-category list", "List the categories of todos")
            .by_default(),
        Spec::read::<category::Show>("todo-category show", "Show one category and count its todos")
            .example("todo-category show 工作")
            .shows(&TODO_CATEGORIES),
        Spec::write::<category::Add>("todo-category add", "Add a category")
            .example("todo-category add 健身 --parent 生活"),
        Spec::write::<category::Edit>("todo-category edit", "Rename, move or describe a category")
            .example("todo-category edit 3f2a --name 运动"),
        Spec::write::<category::Del>(
            "todo-category del",
            "Delete a category; its todos move to 工作",
        )
        .example("todo-category del 3f2a"),
    ])
}
