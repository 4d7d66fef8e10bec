//! The writes of `todo`.

use clap::Args;
use serde_json::json;

use super::fields::{self, COMPLETED, DEFAULT_CATEGORY, Due, PRIORITIES, STATUSES};
use crate::commands::shared::{Id, TagEdit, TextInput, not_blank};
use crate::engine::{Audit, Context, Plan, Write};
use crate::error::{Error, Result};
use crate::row;
use crate::store::catalog::TODOS;
use crate::store::{Change, Row, RowExt};
use crate::text::markdown::derived_title;
use crate::text::tags::tag_list;

const TITLE_CHARS: usize = 30;

fn audit(action: &str, label: &str, todo: &Row) -> Audit {
    Audit::of(action, &TODOS, todo).detail("type", label)
}

#[derive(Args)]
pub(super) struct Add {
    #[command(flatten)]
    input: TextInput,
    /// The day it is due: YYYY-MM-DD, or none
    #[arg(long, value_name = "DATE", value_parser = Due::parse)]
    due: Option<Due>,
    /// Default medium
    #[arg(long, value_parser = PRIORITIES)]
    priority: Option<String>,
    /// An existing category; default 工作
    #[arg(long)]
    category: Option<String>,
    /// Tags, comma-separated
    #[arg(long, value_name = "A,B")]
    tag: Vec<String>,
}

impl Write for Add {
    fn read_inputs(&mut self, cx: &Context) -> Result<()> {
        self.input.read(cx)
    }

    fn plan(&self, cx: &Context) -> Result<Plan> {
        let text = self.input.text();
        let category =
            self.category.as_deref().map(|name| fields::category(cx, name)).transpose()?;
        let mut todo = row! {
            "title": derived_title(text, TITLE_CHARS),
            "description": text,
            "status": "pending",
            "priority": self.priority.as_deref().unwrap_or("medium"),
            "category": category.as_deref().unwrap_or(DEFAULT_CATEGORY),
            "tags": Some(tag_list(&self.tag)).filter(|tags| !tags.is_empty()),
        };
        todo.extend(self.due.unwrap_or(Due(None)).columns(cx)?);
        let change = Change::insert(&TODOS, todo);
        let todo = change.predict(None);
        Ok(Plan::new(format!("Add todo “{}”", TODOS.title_of(&todo)))
            .change(change)
            .audit(audit("cli_add", "todo", &todo).content(text))
            .result(|stored| {
                let write = json!({ "table": TODOS.name, "id": stored[0]["id"], "title": stored[0]["title"] });
                json!({ "type": "todo", "reason": "asked for as a todo", "writes": [write] })
            }))
    }
}

#[derive(Args)]
pub(super) struct Done {
    #[command(flatten)]
    todo: Id,
}

impl Write for Done {
    fn plan(&self, cx: &Context) -> Result<Plan> {
        let todo = self.todo.resolve(cx, &TODOS)?;
        Ok(Plan::new(format!("Complete todo “{}”", TODOS.title_of(&todo)))
            .change(Change::update(&TODOS, &todo, fields::status_columns(cx, &todo, COMPLETED)))
            .audit(audit("cli_done", "待办完成", &todo))
            .result(|stored| json!({ "done": stored[0].pick("id,title") })))
    }
}

#[derive(Args)]
pub(super) struct Edit {
    #[command(flatten)]
    todo: Id,
    /// The new title
    #[arg(long)]
    title: Option<String>,
    /// The new priority
    #[arg(long, value_parser = PRIORITIES)]
    priority: Option<String>,
    /// YYYY-MM-DD, or none to clear it
    #[arg(long, value_name = "DATE", value_parser = Due::parse)]
    due: Option<Due>,
    /// An existing category
    #[arg(long)]
    category: Option<String>,
    /// The new status
    #[arg(long, value_parser = STATUSES)]
    status: Option<String>,
}

impl Write for Edit {
    fn plan(&self, cx: &Context) -> Result<Plan> {
        let mut set = Row::new();
        if let Some(title) = &self.title {
            set.extend(row! { "title": not_blank("--title", title)? });
        }
        if let Some(priority) = &self.priority {
            set.extend(row! { "priority": priority });
        }
        if let Some(due) = self.due {
            set.extend(due.columns(cx)?);
        }
        if let Some(name) = &self.category {
            set.extend(row! { "category": fields::category(cx, name)? });
        }
        if set.is_empty() && self.status.is_none() {
            return Err(Error::validation("nothing to change")
                .hint("Give --title, --priority, --due, --category or --status."));
        }
        let todo = self.todo.resolve(cx, &TODOS)?;
        set.extend(self.status.iter().flat_map(|status| fields::status_columns(cx, &todo, status)));
        Ok(Plan::new(format!("Change todo “{}”", TODOS.title_of(&todo)))
            .audit(audit("cli_edit", "待办修改", &todo).new_values(&set))
            .change(Change::update(&TODOS, &todo, set))
            .result(|stored| json!({ "updated": stored[0] })))
    }
}

#[derive(Args)]
pub(super) struct Tag {
    #[command(flatten)]
    todo: Id,
    #[command(flatten)]
    tags: TagEdit,
}

impl Write for Tag {
    fn plan(&self, cx: &Context) -> Result<Plan> {
        let todo = self.todo.resolve(cx, &TODOS)?;
        self.tags.plan("todo", &TODOS, &todo, audit("cli_tag", "待办标签", &todo))
    }
}

#[derive(Args)]
pub(super) struct Del {
    #[command(flatten)]
    todo: Id,
}

impl Write for Del {
    fn plan(&self, cx: &Context) -> Result<Plan> {
        let todo = self.todo.resolve(cx, &TODOS)?;
        Ok(Plan::new(format!("Delete todo “{}”", TODOS.title_of(&todo)))
            .change(Change::delete(&TODOS, &todo))
            .audit(audit("cli_delete", "待办删除", &todo))
            .result(|stored| json!({ "deleted": stored[0].pick("id,title,category,dev_bug_id,dev_idea_id") })))
    }
}
