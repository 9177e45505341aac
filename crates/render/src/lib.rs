//! Pictures of games, and reports as web pages.
