//! A short title for a text that is stored whole elsewhere.

use std::path::Path;

use url::Url;

use super::{Kind, first_link, labelled};
use crate::text::first_chars;
use crate::text::markdown::derived_title;
use crate::text::when::When;

const SEPARATORS: [char; 11] = [' ', ',', '，', '。', '、', ':', '：', ';', '；', '-', '\u{3000}'];

/// `when` is what was found in this same `text`; an event's title leaves those words out.
pub fn title(kind: Kind, text: &str, when: Option<&When>) -> String {
    let timeless = when.filter(|_| kind == Kind::Schedule).map(|when| without_time(text, when));
    let body = timeless.as_deref().unwrap_or(text).trim();
    let body = labelled(body).filter(|(label, _)| *label == kind).map_or(body, |(_, rest)| rest);
    let (openings, limit): (&[&str], _) = match kind {
        Kind::Article => return article_title(body),
        Kind::Bug => (&["修复", "bug", "优化"], 30),
        Kind::Idea => (&["这个想法不错", "有个点子", "闪念"], 30),
        Kind::Capsule => (&["闪念", "突然想到"], 30),
        Kind::Note => (&["记笔记", "保存笔记", "整理笔记"], 30),
        Kind::Diary => (&[], 20),
        Kind::Schedule => (&[], 25),
        Kind::Todo | Kind::Book => (&[], 30),
    };
    let first_line = |text| derived_title(text, limit * 2 + 1);
    let mut line = first_line(openings.iter().find_map(|word| after(word, body)).unwrap_or(body));
    if kind == Kind::Bug {
        line.truncate(line.find([',', '，', '。', ';', '；']).unwrap_or(line.len()));
    }
    shortened(&if line.is_empty() { first_line(text) } else { line }, limit).to_owned()
}

fn after<'a>(opening: &str, text: &'a str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(opening.len())?;
    let runs_on = opening.is_ascii() && rest.starts_with(|c: char| c.is_ascii_alphanumeric());
    (head.eq_ignore_ascii_case(opening) && !runs_on).then(|| rest.trim_start_matches(SEPARATORS))
}

fn without_time(text: &str, when: &When) -> String {
    let mut kept = text.to_owned();
    for span in when.spans.iter().rev() {
        let tail = kept[span.end..].trim_start_matches('的').trim_start_matches(' ').to_owned();
        kept.truncate(kept[..span.start].trim_end_matches(' ').len());
        let is_word = |c: char| c.is_ascii_alphanumeric();
        if kept.ends_with(|c: char| c.is_ascii()) && tail.starts_with(is_word) {
            kept.push(' ');
        }
        kept.push_str(&tail);
    }
    kept.trim_matches(SEPARATORS).to_owned()
}

/// `limit` is sized for Chinese. Spaced scripts get twice as much, and end at a whole word.
fn shortened(line: &str, limit: usize) -> &str {
    let longer = first_chars(line, limit * 2);
    let spaced =
        longer.contains(' ') && !longer.contains(|c| ('\u{2e80}'..='\u{d7ff}').contains(&c));
    match longer.rsplit_once(' ') {
        _ if !spaced => first_chars(line, limit),
        Some((whole_words, _)) if longer != line => whole_words,
        _ => longer,
    }
    .trim_end()
}

/// Uncut, because an article's row has no other place for the words around its link.
fn article_title(text: &str) -> String {
    let link = first_link(text).unwrap_or_default();
    let words = text.replacen(link, "", 1);
    match words.trim() {
        "" => Url::parse(link)
            .ok()
            .and_then(|url| url.host_str().map(str::to_owned))
            .unwrap_or_default(),
        words => words.to_owned(),
    }
}

/// From a file name such as `Deep_Work.(z-lib).epub`.
pub fn book_title(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let brackets = [('[', ']'), ('(', ')'), ('（', '）'), ('【', '】')];
    let untagged = brackets
        .into_iter()
        .find_map(|(open, close)| Some(stem.trim_end().strip_suffix(close)?.rsplit_once(open)?.0));
    let spaced = untagged.unwrap_or(&stem).replace(['.', '_'], " ");
    match spaced.split_whitespace().collect::<Vec<_>>().join(" ") {
        title if title.is_empty() => file.file_name().unwrap_or_default().to_string_lossy().into(),
        title => title,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::when::{Lean, find};

    #[test]
    fn a_title_drops_labels_and_an_event_its_time() {
        let now = "2026-12-23T10:20[Asia/Shanghai]".parse().unwrap();
        let long = "Send the quarterly report to everyone in the accounting department";
        for (kind, text, expected) in [
            (Kind::Schedule, "明天下午3点，和老王开会", "和老王开会"),
            (Kind::Schedule, "明天的评审，下午3点", "评审"),
            (Kind::Schedule, "Lunch tomorrow at noon with Ann", "Lunch with Ann"),
            (Kind::Schedule, "明天3点", "明天3点"),
            (Kind::Bug, "修复：看板闪烁，每次刷新都会", "看板闪烁"),
            (Kind::Bug, "Buggy page", "Buggy page"),
            (Kind::Idea, "有个点子：语音输入", "语音输入"),
            (Kind::Note, "\n# Plan\r\nmore", "Plan"),
            (Kind::Todo, "todo: 明天交报告", "明天交报告"),
            (Kind::Todo, long, "Send the quarterly report to everyone in the accounting"),
            (Kind::Todo, &"😀".repeat(31), &"😀".repeat(30)),
            (Kind::Article, "好文 https://a.test/x", "好文"),
            (Kind::Article, "https://a.test/x", "a.test"),
        ] {
            let when = find(text, &now, Lean::Future).unwrap();
            assert_eq!(title(kind, text, when.as_ref()), expected);
        }
    }

    #[test]
    fn a_book_is_named_after_its_file() {
        let names = ["/b/Deep_Work.2nd (z-lib).epub", "三体【精校】.TXT", "(1).pdf"];
        assert_eq!(
            names.map(|name| book_title(Path::new(name))),
            ["Deep Work 2nd", "三体", "(1).pdf"]
        );
    }
}
