//! `plot`. The pictures are read back cell by cell.

use std::collections::BTreeSet;

use crate::support::{Desk, repository};

type Colour = [u8; 3];
const BLACK: Colour = [0; 3];
const WHITE: Colour = [255; 3];
const FRAME: Colour = [110; 3];
const MARK: Colour = [213, 62, 0];

/// The pixels within the first frame of a PNG file, from the bottom row up.
struct Table(Vec<Vec<Colour>>);

impl Table {
    fn read(desk: &Desk, name: &str) -> Table {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(std::fs::read(desk.path(name)).unwrap()));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut bytes).unwrap().width as usize;
        let rows: Vec<&[Colour]> = bytes.as_chunks().0.chunks(width).collect();
        let edge = |row: &[Colour]| row.windows(30).position(|run| run == [FRAME; 30]);
        let (top, left) = rows.iter().enumerate().find_map(|(y, row)| Some((y, edge(row)?))).unwrap();
        let right = left + rows[top][left..].iter().take_while(|&&pixel| pixel == FRAME).count() - 1;
        let bottom = top + rows[top..].iter().take_while(|row| row[right] == FRAME).count() - 1;
        Table(rows[top + 1..bottom].iter().rev().map(|row| row[left + 1..right].to_vec()).collect())
    }

    /// Those of so many cells that have this colour somewhere in their middle half, or anywhere if they are tiny.
    fn cells(&self, (columns, rows): (usize, usize), colour: Colour) -> BTreeSet<(usize, usize)> {
        let (width, height) = (self.0[0].len() / columns, self.0.len() / rows);
        let middle = |cell: usize, size: usize| cell * size + size / 4..(cell + 1) * size - size / 4;
        let has = |&(x, y): &(usize, usize)| {
            middle(y, height).any(|y| self.0[y][middle(x, width)].contains(&colour))
        };
        pairs(columns, rows).filter(has).collect()
    }

    /// The colour of a cell's corner, where no number is written.
    fn corner(&self, (columns, rows): (usize, usize), (x, y): (usize, usize)) -> Colour {
        self.0[y * self.0.len() / rows][x * self.0[0].len() / columns]
    }
}

fn pairs(columns: usize, rows: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..columns).flat_map(move |x| (0..rows).map(move |y| (x, y)))
}

fn size(desk: &Desk, name: &str) -> u64 {
    desk.path(name).metadata().unwrap().len()
}

/// Wythoff's P-positions are (⌊kφ⌋, ⌊kφ⌋ + k) and their mirror images.
fn wythoff_pairs(max: usize) -> impl Iterator<Item = (usize, usize)> {
    let lower = (0..=max).map(|k| ((k + (5 * k * k).isqrt()) / 2, k));
    lower.filter(move |(x, k)| x + k <= max).flat_map(|(x, k)| [(x, x + k), (x + k, x)])
}

#[test]
fn exactly_the_p_positions_are_black() {
    let desk = Desk::new();
    for flag in ["", "--p-positions"] {
        desk.run(&format!("plot wythoff --max 99 {flag} --out pictures/w.png"))
            .exits(0)
            .says("pictures/w.png");
        assert_eq!(
            Table::read(&desk, "pictures/w.png").cells((100, 100), BLACK),
            wythoff_pairs(99).collect()
        );
    }
}

#[test]
fn the_rays_of_wythoffs_game_survive_when_positions_share_cells() {
    let desk = Desk::new();
    desk.run("plot wythoff --max 1151 --out w.png").exits(0);
    let rays = wythoff_pairs(1151).map(|(x, y)| (x / 3, y / 3)).collect();
    assert_eq!(Table::read(&desk, "w.png").cells((384, 384), BLACK), rays);
    desk.run("plot wythoff --max 1151 --out w.svg").exits(0);
    assert!(desk.read("w.svg").contains("A cell covers 3 values of x and 3 values of y."));
    assert!(size(&desk, "w.png") < 150_000 && size(&desk, "w.svg") < 200_000);
}

#[test]
fn a_larger_value_is_darker_and_an_equal_one_has_the_same_colour() {
    let desk = Desk::new();
    desk.run("plot 'nim(3)' --max 15 --slice x2=5 --out nim.png").exits(0);
    let table = Table::read(&desk, "nim.png");
    let lightness =
        |cell| table.corner((16, 16), cell).iter().zip([21, 72, 7]).map(|(&c, w)| u32::from(c) * w).sum();
    let shades: BTreeSet<(usize, u32)> = pairs(16, 16).map(|(x, z)| (x ^ 5 ^ z, lightness((x, z)))).collect();
    let shades: Vec<_> = shades.into_iter().map(|shade| shade.1).collect();
    assert_eq!((shades.len(), shades[0]), (16, 0));
    assert!(shades[1..].is_sorted_by(|a, b| a > b), "{shades:?}");
}

#[test]
fn a_bar_is_blank_above_its_height() {
    let desk = Desk::new();
    desk.run("plot 'bar(z -> z // 2)' --max 63 --out bar.png").exits(0);
    let above = pairs(64, 32).filter(|&(z, y)| y > z / 2).collect();
    assert_eq!(Table::read(&desk, "bar.png").cells((64, 32), WHITE), above);
}

#[test]
fn one_coordinate_gives_a_chart_of_the_values() {
    let desk = Desk::new();
    desk.run("plot 'subtraction({1, 2, 3})' --max 63 --out heap.png").exits(0);
    let (table, dot) = (Table::read(&desk, "heap.png"), [49, 104, 170]);
    let dots = &table.cells((64, 4), BLACK) | &table.cells((64, 4), dot);
    assert_eq!(dots, (0..64).map(|n| (n, n % 4)).collect());
    desk.run("plot 'subtraction({1, 2, 3})' --max 63 --p-positions --out strip.png").exits(0);
    assert_eq!(Table::read(&desk, "strip.png").cells((64, 1), BLACK), (0..16).map(|k| (4 * k, 0)).collect());
}

#[test]
fn ten_million_heaps_make_the_same_small_file_on_any_number_of_threads() {
    let desk = Desk::new();
    for threads in [1, 3] {
        desk.run(&format!("plot 'imark({{3}}, {{4}})' --max 1e7 --threads {threads} --out {threads}.svg"))
            .exits(0);
    }
    assert!(desk.read("1.svg") == desk.read("3.svg") && size(&desk, "1.svg") < 150_000);
}

#[test]
fn an_svg_file_names_its_axes_its_panels_and_its_colours() {
    let desk = Desk::new();
    desk.run("plot 'nim(4)' --max 11 --out nim.SVG").exits(0);
    let svg = desk.read("nim.SVG");
    let notes = ["The slice at x4 = 0", "The first 9 of 12 values of x3", "P-position (G = 0)"];
    for text in ["nim(4)", "x1", "x2", "x3 = 0", "x3 = 8", "G: 1", "15"].iter().chain(&notes) {
        assert!(svg.contains(&format!(">{text}</text>")), "no `{text}`");
    }
}

#[test]
fn every_counterexample_in_the_picture_is_marked() {
    let desk = Desk::new();
    let claim =
        "game = 'nim(2)'\nclaim = 'G == x1 + x2'\nwhere = 'x2 != 7'\n[range]\nx1 = '2..5'\nx2 = '0..5'";
    desk.write("sum.toml", claim);
    for side in [40, 300] {
        let carries: BTreeSet<_> =
            pairs(side, side).filter(|&(x, y)| x >= 2 && y != 7 && x & y != 0).collect();
        let run = desk.run(&format!("plot --claim sum.toml --max {} --out sum.png", side - 1)).exits(0);
        run.tells(&format!("cases: {}, {} failing", (side - 2) * (side - 1), carries.len()));
        let table = Table::read(&desk, "sum.png");
        assert_eq!(table.cells((side, side), MARK), carries);
    }
}

#[test]
fn a_slice_of_a_bar_has_only_its_own_counterexamples() {
    let desk = Desk::new();
    desk.write("flat.toml", "game = 'bar(x, z -> 2)'\nclaim = 'y != 1'\n[range]\nx = '0..9'\nz = '0..9'");
    for (y, failing) in [(0, 0), (1, 1600), (2, 0)] {
        let run = desk.run(&format!("plot --claim flat.toml --max 39 --slice y={y} --out flat.png")).exits(0);
        run.tells(&format!("cases: 1600, {failing} failing"));
        assert_eq!(Table::read(&desk, "flat.png").cells((40, 40), MARK).len(), failing);
    }
}

#[test]
fn a_picture_counts_as_many_counterexamples_as_a_check() {
    let desk = Desk::new();
    desk.run("check imark-conjecture-4 --set s=3 --set d=4 --set n=0..5000 --out out").exits(0);
    let failing = &desk.csv("out/summary.csv")[0]["counterexamples"];
    for game in ["", "'imark({3}, {4})'"] {
        desk.run(&format!(
            "plot {game} --claim imark-conjecture-4 --set s=3 --set d=4 --max 5000 --out i.svg"
        ))
        .exits(0);
        assert!(desk.read("i.svg").contains(&format!(">{failing} counterexamples in 5001 cases<")));
    }
}

#[test]
fn a_claim_may_look_at_other_positions_or_have_no_game() {
    let desk = Desk::new();
    desk.write("shift.toml", "game = 'subtraction({1, 2})'\nclaim = 'G(n + 1) > G'\n[range]\nn = '0..5'");
    desk.run("plot --claim shift.toml --max 899 --out a.png")
        .exits(0)
        .tells("cases: 900, 300 failing")
        .tells("298 of the failing cases lie beyond the ranges");
    desk.write("order.toml", "claim = 'x <= y'\n[range]\nx = '0..5'\ny = [0, 3]");
    desk.run("plot wythoff --claim order.toml --max 9 --out b.png").exits(0).tells("cases: 20, 15 failing");
}

#[test]
fn bad_input_is_named_and_leaves_no_file() {
    let desk = Desk::new();
    desk.write("in/order.toml", "claim = 'x <= y'\n[range]\nx = '7..9'\ny = '0..5'");
    let conjecture = "--claim imark-conjecture-4 --max 9 --out a.png";
    for (arguments, cause) in [
        ("wythoff --max 9 --out a.pdf", "end the name in .png or .svg"),
        ("wythoff --max=-1 --out a.png", "at least 0"),
        ("wythoff --max 1e15 --out a.png", "--memory"),
        ("wythoff --max 9 --slice z=1 --out a.png", "no coordinate `z`"),
        ("wythoff --max 9 --slice x --out a.png", "has no `=`"),
        ("wythoff --max 9 --slice x=1 --slice x=2 --out a.png", "fixed twice"),
        ("wythoff --max 9 --slice x=1 --slice y=2 --out a.png", "nothing to draw"),
        ("'bar(z -> z // 2)' --max 9 --slice y=5 --out a.png", "no position in this picture"),
        ("--max 9 --out a.png", "<GAME>"),
        ("--claim ns-theorem-2 --max 9 --out a.png", "not about one game"),
        ("wythoff --claim ns-theorem-2 --max 9 --out a.png", "every bar"),
        ("'nim(2)' --claim in/order.toml --max 9 --out a.png", "the game's are (x1, x2)"),
        ("wythoff --claim in/order.toml --max 6 --out a.png", "no position in the picture"),
        (conjecture, "--set s="),
        (&format!("{conjecture} --set s=2 --set d=4"), "rules out s = 2, d = 4"),
        (&format!("wythoff {conjecture} --set s=3 --set d=4"), "is about imark({3}, {4}), not wythoff"),
    ] {
        desk.run(&format!("plot {arguments}")).exits(2).tells(cause);
    }
    desk.write("taken.png/file", "")
        .run("plot wythoff --max 9 --out taken.png")
        .exits(4)
        .tells("cannot write taken.png");
    assert_eq!(desk.files("").len(), 2);
}

#[test]
fn the_picture_in_the_docs_is_what_their_command_draws() {
    let desk = Desk::new();
    desk.write("docs.png", std::fs::read(repository().join("docs/wythoff.png")).unwrap());
    desk.run("plot wythoff --max 191 --out wythoff.png").exits(0);
    assert!(Table::read(&desk, "docs.png").0 == Table::read(&desk, "wythoff.png").0);
}
