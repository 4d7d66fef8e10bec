//! Amounts, directions and categories as people write them.
