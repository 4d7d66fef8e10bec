//! `setup` and `completions`.

use crate::grammar::Spec;

pub(super) fn specs() -> Vec<Spec> {
    Vec::new()
}
