//! The textbook loops: a full table, every option looked up, one thread, the game hard-wired.
//!
//! Each returns the sum of its values.

pub mod bar;
pub mod heap;
pub mod rules;
