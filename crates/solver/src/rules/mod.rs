//! The rules game.
