//! One file or folder for each command family: its arguments, and the function that answers or
//! plans. Nothing here knows rmcp, SQL, URLs or standard output.

mod capture;
mod dev_task;
mod fin;
pub mod help;
mod history;
mod image;
mod key;
mod lore;
mod note;
mod query;
mod search;
mod shared;
mod table;
mod todo;
mod utility;
mod vault;

use crate::grammar::Spec;

/// In the order that `help` shows them.
pub fn specs() -> Vec<Spec> {
    let families = [
        todo::specs,
        note::specs,
        capture::specs,
        dev_task::specs,
        fin::specs,
        vault::specs,
        search::specs,
        table::specs,
        query::specs,
        image::specs,
        lore::specs,
        history::specs,
        key::specs,
        utility::specs,
        help::specs,
    ];
    families.into_iter().flat_map(|specs| specs()).collect()
}
