//! What every test stands on: the real binary, a temporary home, and a store.

mod bench;
mod client;
pub mod examples;
mod screen;
mod stand;

use std::io::Write;
use std::path::Path;
use std::sync::Mutex;

use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::Value;

pub use self::bench::Bench;
pub use self::client::Client;
pub use self::screen::Screen;
pub use self::stand::Stand;

/// Runs each named `fn(Bench)` as `<name>::local` and `<name>::remote`.
#[macro_export]
macro_rules! on_both {
    ($($scenario:ident),+ $(,)?) => {$(
        mod $scenario {
            #[test]
            fn local() {
                super::$scenario($crate::support::Bench::local());
            }

            #[test]
            fn remote() {
                if let Some(bench) = $crate::support::Bench::remote() {
                    super::$scenario(bench);
                }
            }
        }
    )+};
}

pub trait Envelope {
    /// The `data` of a success.
    fn data(self) -> Value;
    /// The `error` of a failure with this code.
    fn error(self, code: &str) -> Value;
}

impl Envelope for Value {
    #[track_caller]
    fn data(mut self) -> Value {
        assert_eq!(self["success"], true, "{self}");
        self["data"].take()
    }

    #[track_caller]
    fn error(mut self, code: &str) -> Value {
        assert_eq!(self["error"]["code"], code, "{self}");
        assert_ne!(self["error"].text("hint"), "");
        self["error"].take()
    }
}

pub trait Json {
    /// The string at a path such as `note/id`.
    fn text(&self, path: &str) -> &str;
    /// The array at a path.
    fn items(&self, path: &str) -> &[Value];
    /// One string column of the rows at a path.
    fn column(&self, path: &str, column: &str) -> Vec<&str> {
        self.items(path).iter().map(|row| row.text(column)).collect()
    }
}

impl Json for Value {
    #[track_caller]
    fn text(&self, path: &str) -> &str {
        let found = self.pointer(&format!("/{path}")).and_then(Value::as_str);
        found.unwrap_or_else(|| panic!("no string at {path} in {self}"))
    }

    #[track_caller]
    fn items(&self, path: &str) -> &[Value] {
        let found = self.pointer(&format!("/{path}")).and_then(Value::as_array);
        found.unwrap_or_else(|| panic!("no array at {path} in {self}"))
    }
}

/// Says once, past the test runner's capture, that some tests had nothing to run against.
pub fn say_skipped(what: &'static str) {
    static SAID: Mutex<Vec<&str>> = Mutex::new(Vec::new());
    let mut said = SAID.lock().unwrap();
    if !said.contains(&what) {
        said.push(what);
        std::io::stderr().write_all(format!("\nSKIPPED: {what}\n").as_bytes()).unwrap();
    }
}

/// A property test's runner that makes the same cases every time.
pub fn seeded(cases: u32) -> TestRunner {
    TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        max_shrink_iters: 32,
        ..Config::default()
    })
}

/// Holds a tracked file to what the code generates. `WB_UPDATE=1` rewrites it instead.
#[track_caller]
pub fn assert_generated(file: &str, expected: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    if std::env::var_os("WB_UPDATE").is_some() {
        std::fs::write(&path, expected).unwrap();
    }
    let is_current = std::fs::read_to_string(&path).is_ok_and(|found| found == expected);
    assert!(is_current, "{file} is stale: run `WB_UPDATE=1 cargo test generated`");
}
