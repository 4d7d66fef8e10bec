//! The offline capability scanner.
