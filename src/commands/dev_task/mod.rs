//! `dev-task`: bugs taken through nine stages.

use crate::grammar::Spec;

pub(super) fn specs() -> Vec<Spec> {
    Vec::new()
}
