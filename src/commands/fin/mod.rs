//! `fin`: the ledger.

use crate::grammar::Spec;

pub(super) fn specs() -> Vec<Spec> {
    Vec::new()
}
