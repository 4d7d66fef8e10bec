//! `todo list` and `todo show`.

use clap::Args;

use super::fields::{COMPLETED, PRIORITIES, STATUSES};
use crate::commands::shared::{Id, Paging, dates};
use crate::engine::{Context, Read, Reply};
use crate::error::Result;
use crate::store::catalog::TODOS;
use crate::store::{Filter, Query};
use crate::text::tags::tag_argument;

const LISTED: &str =
    "id,title,category,priority,status,todo_date,end_at,all_day,completed_at,created_at";

#[derive(Args)]
pub(super) struct List {
    /// Leave out completed todos
    #[arg(long)]
    open: bool,
    /// Only those due today
    #[arg(long)]
    today: bool,
    /// Only open todos that were due before today
    #[arg(long)]
    overdue: bool,
    /// Only this status
    #[arg(long, value_parser = STATUSES)]
    status: Option<String>,
    /// Only this category
    #[arg(long, visible_alias = "category")]
    cat: Option<String>,
    /// Only this priority
    #[arg(long, visible_alias = "priority", value_parser = PRIORITIES)]
    prio: Option<String>,
    /// Only those with this tag
    #[arg(long)]
    tag: Option<String>,
    #[command(flatten)]
    paging: Paging,
}

impl Read for List {
    fn answer(&self, cx: &Context) -> Result<Reply> {
        let today = cx.now.date();
        let equal = [("status", &self.status), ("category", &self.cat), ("priority", &self.prio)];
        let mut query = Query::new(&TODOS)
            .columns(LISTED)
            .filters(
                equal
                    .into_iter()
                    .filter_map(|(column, wanted)| Some(Filter::eq(column, wanted.as_deref()?))),
            )
            .filters(
                self.tag.as_deref().map(|tag| Filter::HasTag("tags", tag_argument(tag).to_owned())),
            )
            .filters((self.open || self.overdue).then_some(Filter::Not("status", COMPLETED)));
        if self.today {
            query = query.filters([
                Filter::gte("end_at", dates::start_of(cx, today)?),
                Filter::lt("end_at", dates::end_of(cx, today)?),
            ]);
        }
        if self.overdue {
            query = query.filter(Filter::lt("end_at", dates::start_of(cx, today)?));
        }
        self.paging.fetch(cx, query, 200)?.with_total(cx)
    }
}

#[derive(Args)]
pub(super) struct Show {
    #[command(flatten)]
    todo: Id,
}

impl Read for Show {
    fn answer(&self, cx: &Context) -> Result<Reply> {
        Ok(Reply::record("todo", &TODOS, self.todo.resolve(cx, &TODOS)?))
    }
}
