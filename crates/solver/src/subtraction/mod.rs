//! The subtraction game.
