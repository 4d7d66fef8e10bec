//! Scans a file or a folder. Whatever is left out is named in the report.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use walkdir::WalkDir;

use super::scan::Scan;
use super::{MAX_BYTES, Report};
use crate::error::{Error, Result};

/// worklore's scanner leaves these out of a folder's hash, so we must too.
const GENERATED_FOLDERS: [&str; 8] =
    [".git", "node_modules", "__pycache__", ".venv", "venv", "dist", "build", ".dart_tool"];
/// Hashed but not scanned. Any other file is read as text, whatever its name.
const BINARY_EXTENSIONS: &str = "png jpg jpeg gif webp ico bmp heic pdf mp3 mp4 mov wav woff woff2 \
    ttf otf zip gz tgz xz bz2 7z jar docx xlsx pptx exe dll so dylib wasm pyc class";

pub fn scan_path(path: &Path) -> Result<Report> {
    let unreadable = |cause| Error::io("read", path, &cause);
    let mut scan = Scan::default();
    if path.metadata().map_err(unreadable)?.is_dir() {
        path.read_dir().map_err(unreadable)?;
        scan_folder(&mut scan, path);
    } else {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        scan_file(&mut scan, &name, path).map_err(unreadable)?;
    }
    Ok(scan.finish(&path.to_string_lossy()))
}

fn scan_folder(scan: &mut Scan, root: &Path) {
    let relative = |path: &Path| {
        let parts = path.strip_prefix(root).unwrap_or(path).iter().map(OsStr::to_string_lossy);
        parts.collect::<Vec<_>>().join("/")
    };
    let mut walk = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(cause) => {
                scan.skip(&relative(cause.path().unwrap_or(root)), "unreadable");
                continue;
            }
        };
        let name = relative(entry.path());
        if entry.file_type().is_dir() {
            if GENERATED_FOLDERS.iter().any(|folder| entry.file_name() == *folder) {
                walk.skip_current_dir();
                scan.skip(&name, "generated or third-party folder; scan it by its own path");
            }
        } else if !entry.path().is_file() {
            scan.skip(&name, "not a regular file: a link to a folder, a broken link or a device");
        } else if let Err(cause) = scan_file(scan, &name, entry.path()) {
            scan.skip(&name, format!("unreadable: {cause}"));
        }
    }
}

fn scan_file(scan: &mut Scan, name: &str, path: &Path) -> io::Result<()> {
    let mut content = Vec::new();
    File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut content)?;
    if content.len() > MAX_BYTES {
        content.truncate(MAX_BYTES);
        scan.skip(name, format!("everything after the first {MAX_BYTES} bytes"));
    }
    scan.hash(name, &content);
    let extension = path.extension().unwrap_or_default();
    let is_binary = BINARY_EXTENSIONS.split(' ').any(|known| extension.eq_ignore_ascii_case(known));
    if is_binary && !content.starts_with(b"#!") {
        scan.skip(name, "binary format: hashed, not scanned");
    } else {
        scan.read(name, &String::from_utf8_lossy(&content));
    }
    Ok(())
}
