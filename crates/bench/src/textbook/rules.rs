//! Textbook loops.
