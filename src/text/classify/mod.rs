//! Which kind of record a sentence is, by local rules.
