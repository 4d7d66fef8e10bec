//! `table`: any table, by name.

mod show;

use crate::grammar::{Domain, Spec};

pub(super) fn specs() -> Vec<Spec> {
    Domain::Query.of([Spec::read::<show::Show>("table show", "Show one row with every column")
        .example("table show people 3f2a")])
}
