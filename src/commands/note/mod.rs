//! `note` and `diary`: Markdown records that differ only in their table and their dates.

mod kind;
mod read;
mod write;

pub(super) use self::kind::{Diary, Kind, Note};
pub(super) use self::write::size_of;
use super::shared::record::Record;
use crate::grammar::{Domain, Spec};

pub(super) fn specs() -> Vec<Spec> {
    let notes = Domain::Note.of([
        Spec::read::<read::List<Note>>("note list", "List notes, newest first")
            .example("note list --tag 工作")
            .by_default(),
        Note::show("note show", "Show one note").example("note show 3f2a"),
        Spec::read::<read::Search<Note>>(
            "note search",
            "Find notes by a phrase, a tag or their dates",
        )
        .example("note search 精力 --since 2026-01-01"),
        Spec::write::<write::Add<Note>>("note add", "Add a note; its #hashtags become its tags")
            .example("note add 早上精力最好 #习惯")
            .tool(
                "wb_note_add",
                "Add a Markdown note; #hashtags in it become tags.",
                &["content*:text"],
            ),
        Spec::write::<write::Edit<Note>>(
            "note edit",
            "Replace a note's text or title; tags and a title set by hand stay",
        )
        .example("note edit 3f2a --title 作息")
        .tool(
            "wb_note_edit",
            "Replace a note's whole text or its title. To add to it, use wb_note `note append`.",
            &["id*", "content", "file", "title"],
        ),
        Spec::write::<write::Append<Note>>("note append", "Add a line to the end of a note")
            .example("note append 3f2a 下午适合开会"),
        Spec::write::<write::Tag<Note>>("note tag", "Add or remove a note's tags")
            .example("note tag 3f2a --add 读书 --del 草稿"),
        Spec::write::<write::Del<Note>>("note del", "Delete a note").example("note del 3f2a"),
    ]);
    let diaries = Domain::Todo.of([
        Spec::read::<read::DiaryList>("diary list", "List diary entries, latest day first")
            .example("diary list --date 2026-03-01")
            .by_default(),
        Diary::show("diary show", "Show one diary entry").example("diary show 3f2a"),
        Spec::read::<read::Search<Diary>>(
            "diary search",
            "Find diary entries by a phrase, a tag or their days",
        )
        .example("diary search 跑步"),
        Spec::write::<write::Add<Diary>>(
            "diary add",
            "Add a diary entry; until 05:00 it belongs to the day before",
        )
        .example("diary add 今天跑了五公里 #运动"),
        Spec::write::<write::Edit<Diary>>("diary edit", "Replace a diary entry's text or title")
            .example("diary edit 3f2a --title 晨跑"),
        Spec::write::<write::Append<Diary>>(
            "diary append",
            "Add a line to the end of a diary entry",
        )
        .example("diary append 3f2a 晚上早睡"),
        Spec::write::<write::Tag<Diary>>("diary tag", "Add or remove a diary entry's tags")
            .example("diary tag 3f2a --add 心情"),
        Spec::write::<write::Del<Diary>>("diary del", "Delete a diary entry")
            .example("diary del 3f2a"),
    ]);
    notes.into_iter().chain(diaries).collect()
}
