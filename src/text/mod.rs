//! Understanding and shaping text. Nothing here does I/O.

pub mod classify;
pub mod markdown;
pub mod money;
pub mod needle;
pub mod tags;
pub mod when;

/// The first `limit` characters of `text`.
pub fn first_chars(text: &str, limit: usize) -> &str {
    text.char_indices().nth(limit).map_or(text, |(end, _)| &text[..end])
}

/// `text` on one line, ending in `…` if it had more than `limit` characters.
pub fn excerpt(text: &str, limit: usize) -> String {
    let mut chars =
        text.split_whitespace().flat_map(|word| " ".chars().chain(word.chars())).skip(1);
    let mut line: String = chars.by_ref().take(limit).collect();
    if chars.next().is_some() {
        line.push('…');
    }
    line
}

pub fn without_bom(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// The items of a list written with commas of either width, trimmed and without blanks.
pub fn comma_list(text: &str) -> Vec<String> {
    text.split([',', '，'])
        .map(str::trim)
        .filter(|item| !item.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Case folding for search. One character gives one character, as in PostgreSQL's `ilike`.
pub fn fold(c: char) -> char {
    match c {
        // Most of our text is ASCII or Chinese, and neither needs the Unicode tables.
        '\0'..='\x7f' | '\u{3000}'..='\u{9fff}' => c.to_ascii_lowercase(),
        _ => c.to_lowercase().next().unwrap_or(c),
    }
}

pub fn folded(text: &str) -> String {
    text.chars().map(fold).collect()
}
