//! The read-only families over the workbench's other tables.

use crate::grammar::Spec;

pub(super) fn specs() -> Vec<Spec> {
    Vec::new()
}
