//! grundy beside `igs`, `ogs`, `cgt` and the textbook loops, each on one thread.
//!
//! `cargo bench -- WORD` runs the rows whose name holds WORD.

mod bars;
mod heaps;
mod igs_table;
mod row;
mod wythoff;

fn main() {
    bars::all();
    wythoff::all();
    heaps::all();
}
