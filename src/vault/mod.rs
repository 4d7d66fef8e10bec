//! A folder of Markdown. No path or link leads outside it.
