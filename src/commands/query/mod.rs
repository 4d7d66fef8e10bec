//! Reads of the tables that have no family of their own, and `fill`.

mod fill;
mod lists;
mod people;

use crate::grammar::{Domain, Spec};
use crate::store::catalog::PEOPLE;

pub(super) fn specs() -> Vec<Spec> {
    Domain::Query.of([
        Spec::read::<people::List>("people list", "List people by name")
            .example("people list --cat 工作-平级")
            .by_default(),
        Spec::read::<people::Show>("people show", "Show a person and their latest interactions")
            .example("people show 3f2a")
            .shows(&PEOPLE),
        Spec::read::<lists::Growth>("growth", "List what was read, learned and practised")
            .example("growth knowledge"),
        Spec::read::<lists::Orpt>("orpt", "List requests, occasions or projects")
            .example("orpt project --active"),
        Spec::read::<lists::Canvases>("canvas list", "List canvases, last changed first")
            .by_default(),
        Spec::read::<lists::Artifacts>("artifact list", "List HTML artifacts, newest first")
            .by_default(),
        Spec::read::<lists::Log>("log list", "List the audit log, newest first")
            .example("log list --module finance")
            .by_default(),
        Spec::read::<lists::Decisions>("decision list", "List logged decisions, newest first")
            .by_default(),
        Spec::read::<fill::Fill>("fill", "Gather the records for a report into a prompt")
            .example("fill weekly")
            .terminal_arguments(&["out", "replace"]),
    ])
}
