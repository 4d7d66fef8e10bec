//! Where settings and data live.

use std::fs::DirBuilder;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::sources::from_environment;
use crate::error::{Code, Error, Result};

#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// `WB_HOME`, else `~/.workbuddy`.
    pub fn find() -> Result<Self> {
        let path = match from_environment("WB_HOME") {
            Some(chosen) => expand_tilde(Path::new(&chosen)),
            None => dirs::home_dir()
                .ok_or_else(|| {
                    Code::Config
                        .error("this user has no home folder")
                        .hint("Set WB_HOME to a folder for wb-mcp's data.")
                })?
                .join(".workbuddy"),
        };
        std::path::absolute(&path)
            .map(Self)
            .map_err(|cause| Error::io("find", &path, &cause).with_code(Code::Config))
    }

    pub fn root(&self) -> &Path {
        &self.0
    }

    /// Our own folder, shared by all profiles.
    pub fn data(&self) -> PathBuf {
        self.0.join("wb-mcp")
    }

    pub fn settings_file(&self) -> PathBuf {
        self.data().join("settings.env")
    }

    pub fn profiles(&self) -> PathBuf {
        self.0.join("agents")
    }

    pub fn profile_file(&self, profile: &str) -> PathBuf {
        self.profiles().join(format!("{profile}.env"))
    }

    pub fn images(&self) -> PathBuf {
        self.data().join("images")
    }
}

/// No shell stands between an MCP client and us to do this.
pub fn expand_tilde(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), dirs::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

/// Creates `folder` and its missing parents, for this user alone.
pub fn create_private_folder(folder: &Path) -> Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).map_err(|cause| Error::io("create", folder, &cause))
}

/// Replaces `path` in one step with a file for this user alone, once `fill` has succeeded.
pub fn write_private_file<T>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    let failed = |cause| Error::io("write", path, &cause);
    let absolute = std::path::absolute(path).map_err(failed)?;
    let folder = absolute.parent().unwrap_or(&absolute);
    let mut file = tempfile::NamedTempFile::new_in(folder).map_err(failed)?;
    let filled = fill(&mut file)?;
    file.as_file().sync_all().map_err(failed)?;
    file.persist(path).map_err(|refusal| failed(refusal.error))?;
    Ok(filled)
}
