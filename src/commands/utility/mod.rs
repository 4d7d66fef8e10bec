//! `doctor` and `quota`.

mod checks;
mod doctor;
mod quota;
mod settings;

use crate::grammar::{Domain, Spec};

pub(super) fn specs() -> Vec<Spec> {
    Domain::Query.of([
        Spec::read::<doctor::Doctor>(
            "doctor",
            "Check the settings, key, store, gateway and vault, and say what to fix",
        )
        .returns("checks,issues,next_actions,version,settings,notices"),
        Spec::read::<quota::Quota>("quota", "Count recent requests to the gateway")
            .returns("window_60s,window_1h,gateway_quota,hint"),
    ])
}
