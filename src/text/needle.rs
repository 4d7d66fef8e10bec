//! Literal, case-insensitive substring search.

use super::{excerpt, folded};

pub struct Needle {
    folded: String,
    /// Chinese, digits and punctuation have no case, so the haystack need not be folded.
    is_caseless: bool,
}

impl Needle {
    pub fn new(text: &str) -> Self {
        let folded = folded(text);
        Self { is_caseless: folded.to_uppercase() == folded, folded }
    }

    /// How many characters come before the first match.
    pub fn find(&self, haystack: &str) -> Option<usize> {
        let place = |text: &str| {
            let start = memchr::memmem::find(text.as_bytes(), self.folded.as_bytes())?;
            Some(text[..start].chars().count())
        };
        if self.is_caseless { place(haystack) } else { place(&folded(haystack)) }
    }

    /// The first match with a little of what surrounds it, on one line.
    pub fn snippet(&self, haystack: &str) -> Option<String> {
        const BEFORE: usize = 20;
        const AFTER: usize = 40;
        let skipped = self.find(haystack)?.saturating_sub(BEFORE);
        let rest = &haystack[super::first_chars(haystack, skipped).len()..];
        let opening = if skipped > 0 { "…" } else { "" };
        Some(format!("{opening}{}", excerpt(rest, BEFORE + self.folded.chars().count() + AFTER)))
    }
}
