//! `vault` and `archive`: a folder of Markdown, or on a gateway the index of one.

mod archive;
mod detect;
mod digest;
mod list;
mod read;
mod search;
mod source;

pub(super) use self::source::folder;
use crate::grammar::{Domain, Spec};

pub(super) fn specs() -> Vec<Spec> {
    let vault = Domain::Vault.of([
        Spec::read::<list::List>("vault list", "List one folder of the vault")
            .example("vault list 日记")
            .by_default(),
        Spec::read::<search::Search>(
            "vault search",
            "Find files by a phrase in their text or path",
        )
        .example("vault search 精力管理 --from 2026-01-01"),
        Spec::read::<read::ReadFile>("vault read", "Read a file, a page of lines at a time")
            .example("vault read 日记/2026-03-01.md --lines 100"),
    ]);
    let archive = Domain::Archive.of([
        Spec::read::<archive::List>("archive list", "List the archive's files, newest first")
            .by_default(),
        Spec::read::<archive::Show>("archive show", "Show one file of the archive")
            .example("archive show profile"),
        Spec::read::<digest::Gen>("archive gen", "Digest the records as Markdown; stores nothing")
            .example("archive gen --since 2026-01-01"),
        Spec::read::<detect::Detect>(
            "archive detect",
            "Show recent records beside the archive passages that share their terms",
        )
        .example("archive detect --days 7"),
        Spec::effect::<archive::Save>("archive save", "Keep a text as a file of the archive")
            .example("archive save profile 早上精力最好，重要的事排在上午")
            .domain(Domain::Manage),
    ]);
    vault.into_iter().chain(archive).collect()
}
