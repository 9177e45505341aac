//! The imark game.
