//! `key`: the gateway's API keys.

use crate::grammar::Spec;

pub(super) fn specs() -> Vec<Spec> {
    Vec::new()
}
