//! `vault` and `archive`.

mod archive;
mod browse;
mod read;

use crate::support::Bench;

/// `bench` with a vault that holds these files. Its own name is hidden, which must not matter.
fn with_vault(bench: &Bench, files: &[(&str, &str)]) -> Bench {
    let folder = bench.home().join(".vault");
    std::fs::create_dir_all(&folder).unwrap();
    for (path, text) in files {
        bench.file(&format!(".vault/{path}"), text);
    }
    bench.with("WB_VAULT_DIR", folder.to_str().unwrap())
}
