//! The bar game.
