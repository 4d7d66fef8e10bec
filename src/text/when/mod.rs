//! Dates and times as people say them, in Chinese and English.
