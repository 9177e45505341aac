//! grundy beside `igs`, `ogs`, `cgt` and the textbook loops, each on one thread.
//!
//! `cargo bench -- WORD` runs the rows whose name holds WORD.

mod bars;
mod heaps;
mod igs_table;
mod row;

fn main() {
    bars::all();
    heaps::all();
}
