//! Matching lists of words, written with `|` between them. Case is ignored. A Latin word must
//! stand alone, so `bus` is not found in `business`; Chinese has no such edges.

fn joins(left: &str, right: &str) -> bool {
    left.ends_with(|c: char| c.is_ascii_alphabetic())
        && right.starts_with(|c: char| c.is_ascii_alphabetic())
}

/// What follows the first of `words` that `text` begins with.
pub fn after<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    words.split('|').find_map(|word| {
        let (head, rest) = text.split_at_checked(word.len())?;
        (head.eq_ignore_ascii_case(word) && !joins(head, rest)).then_some(rest)
    })
}

/// What precedes the first of `words` that `text` ends with.
pub fn before<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    words.split('|').find_map(|word| {
        let (rest, tail) = text.split_at_checked(text.len().checked_sub(word.len())?)?;
        (tail.eq_ignore_ascii_case(word) && !joins(rest, tail)).then_some(rest)
    })
}

pub fn starts(text: &str, words: &str) -> bool {
    after(text, words).is_some()
}

pub fn ends(text: &str, words: &str) -> bool {
    before(text, words).is_some()
}

/// What follows each of `words`, wherever it stands in `text`.
pub fn after_each<'a>(text: &'a str, words: &'a str) -> impl Iterator<Item = &'a str> {
    text.char_indices().filter_map(move |(start, _)| {
        let (head, rest) = text.split_at(start);
        after(rest, words).filter(|_| !joins(head, rest))
    })
}

pub fn has(text: &str, words: &str) -> bool {
    after_each(text, words).next().is_some()
}
