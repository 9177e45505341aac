//! The octal game.
