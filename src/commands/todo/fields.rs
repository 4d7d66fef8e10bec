//! The values of a todo that more than one command sets.

use jiff::civil::Date;

use crate::commands::shared::dates;
use crate::engine::Context;
use crate::error::{Error, Result};
use crate::row;
use crate::store::catalog::TODO_CATEGORIES;
use crate::store::{Query, Row, RowExt, value};

pub const PRIORITIES: [&str; 3] = ["high", "medium", "low"];
pub const STATUSES: [&str; 3] = ["pending", "featured", "completed"];
pub const COMPLETED: &str = "completed";
pub const DEFAULT_CATEGORY: &str = "工作";

/// A day, or `none`.
#[derive(Clone, Copy)]
pub struct Due(pub Option<Date>);

impl Due {
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.trim().eq_ignore_ascii_case("none") {
            return Ok(Self(None));
        }
        dates::date(text)
            .map(|day| Self(Some(day)))
            .map_err(|expected| format!("{expected}, or none"))
    }

    pub fn columns(self, cx: &Context) -> Result<Row> {
        Ok(row! {
            "todo_date": self.0.map(|day| day.to_string()),
            "end_at": self.0.map(|day| dates::last_second_of(cx, day)).transpose()?,
            "all_day": self.0.map(|_| true),
        })
    }
}

/// A todo that is already completed keeps the time at which it was.
pub fn status_columns(cx: &Context, todo: &Row, status: &str) -> Row {
    if status == todo.text("status") {
        return Row::new();
    }
    row! { "status": status, "completed_at": (status == COMPLETED).then(|| value::zoned(&cx.now)) }
}

/// The category with this name. A near miss is refused, since a guess could file it wrongly.
pub fn category(cx: &Context, wanted: &str) -> Result<String> {
    let categories = cx.store.select(&Query::new(&TODO_CATEGORIES).columns("name"))?;
    let names: Vec<_> = categories.iter().map(|category| category.text("name")).collect();
    let wanted = wanted.trim();
    if names.contains(&wanted) {
        return Ok(wanted.to_owned());
    }
    Err(Error::validation(format!(
        "there is no category `{wanted}`; choose from {}",
        names.join(", ")
    ))
    .hint("`todo-category add <name>` makes a new one."))
}
