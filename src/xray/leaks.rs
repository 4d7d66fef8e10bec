//! Every line of some files that holds a secret. It says where, and never what.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::folder::{Visitor, visit};
use super::report::Skipped;
use super::secrets;
use crate::error::Result;

#[derive(Default, Serialize)]
pub struct Leaks {
    files_scanned: usize,
    pub secrets: Vec<Leak>,
    skipped: Vec<Skipped>,
}

#[derive(Serialize)]
pub struct Leak {
    path: String,
    line: usize,
    kind: &'static str,
}

pub fn secrets_in(paths: impl IntoIterator<Item = PathBuf>) -> Result<Leaks> {
    let mut leaks = Leaks::default();
    paths.into_iter().try_for_each(|path| visit(&mut leaks, &path, Path::new("")))?;
    Ok(leaks)
}

impl Visitor for Leaks {
    fn read(&mut self, name: &str, text: &str) {
        self.files_scanned += 1;
        // In a UTF-16 file, every other byte of a key is NUL.
        let text = text.replace('\0', "");
        let leak = |(line, kind)| Leak { path: name.to_owned(), line, kind };
        self.secrets.extend(secrets::by_line(&text).map(leak));
    }

    fn skip(&mut self, name: &str, reason: &str) {
        self.skipped.push(Skipped { path: name.to_owned(), reason: reason.to_owned() });
    }
}
