//! `explain`.

use crate::support::{Desk, Run};

fn explain(arguments: &str) -> Run {
    Desk::new().run(&format!("explain {arguments}")).exits(0)
}

#[test]
fn heap_nine_has_one_winning_move() {
    let expected = "\
n = 9 in subtraction({2, 3})
2 options:
  G(7) = 1
  G(6) = 0
G = mex{0, 1} = 2
the player to move wins: this is an N-position
1 winning move:
  to 6
";
    assert_eq!(explain("'subtraction({2, 3})' n=9").stdout, expected);
}

#[test]
fn every_winning_move_is_listed_and_a_p_position_has_none() {
    explain("'nim(3)' x1=3 x2=5 x3=7")
        .says("3 winning moves:\n  to (2, 5, 7)\n  to (3, 4, 7)\n  to (3, 5, 6)\n");
    explain("wythoff x=3 y=5").says("= 0\nthe player to move loses");
    explain("wythoff x=0 y=0").says("no options\nG = mex{} = 0\nthe player to move loses");
}

#[test]
fn a_move_may_lead_to_a_sum() {
    explain("'octal(0.77)' n=5").says("G(1 + 3) = 2").says("to 2 + 2");
}

#[test]
fn a_long_list_is_cut_with_its_count_unless_all_is_asked_for() {
    let cut = explain("'nim(1)' x1=100").says("100 options:").says("and 80 more").says("mex{0..99} = 100");
    assert_eq!(cut.stdout.matches("  G(").count(), 20);
    assert_eq!(explain("'nim(1)' x1=100 --all").stdout.matches("  G(").count(), 100);
}

#[test]
fn in_misere_play_the_last_move_loses() {
    let game = r#"'{position = ["n"], moves = ["n - 1", "n - 2"], play = "misere"}'"#;
    explain(&format!("{game} n=0")).says("G = 1, as no move is left").says("the player to move wins");
    explain(&format!("{game} n=1")).says("the player to move loses");
    explain(&format!("{game} n=2")).says("1 winning move:\n  to 1\n");
}

#[test]
fn a_huge_heap_is_explained() {
    let heap = format!("1{}", "0".repeat(100));
    explain(&format!("'imark({{3}}, {{4}})' n={heap}"))
        .says(&format!("G({}7) = ", "9".repeat(99)))
        .says(&format!("G(25{}) = ", "0".repeat(98)));
}

#[test]
fn a_bar_is_drawn_and_its_first_break_of_ns_is_named() {
    let drawing = "
  y = 2 |       ..
      1 |    #####
      0 | *#######
        +---------
          z = 0..7
NS first breaks at z = 3: the height steps from 0 to 1 along z, and 0 xor 1 = 1 is not below lowbit(3) = 1
";
    explain("'bar(z -> z // 3)' z=7 y=1").says(drawing);
}

#[test]
fn the_search_for_a_break_goes_beyond_the_position_and_names_its_window() {
    explain("'bar(z -> z // 2)' z=4 y=1").says("NS does not break within z = 0..65535\n");
    explain("'bar(z -> z // 1001)' z=4 y=0").says("NS first breaks at z = 1001");
    explain("'bar(x, z -> max(x // 3, z // 7))' x=0 z=0 y=0").says("NS first breaks at x = 3, z = 0");
    explain("'bar(z -> if z < 8 then 1 else 0)' z=2 y=0").says("descends from 1 to 0 along z at z = 8");
}

#[test]
fn a_height_that_is_a_list_ends_the_window() {
    explain("'bar(z -> [0, 0, 1, 1][z])' z=2 y=1").says("NS does not break within z = 0..3\n");
    explain("'bar(x, z -> [[1, 1], [1, 2]][x][z])' x=1 z=0 y=1").says("NS first breaks at x = 1, z = 1");
}

#[test]
fn a_large_bar_is_sliced_and_cropped() {
    let run = explain("'bar(x, z -> max(x, z) // 2)' x=5 z=300 y=140")
        .says("sliced at x = 5, cropped to z = 237..300 and y = 125..144")
        .says("NS does not break within x = 0..255, z = 0..300\n");
    assert!(run.stdout.lines().count() < 60);
}

#[test]
fn a_position_above_the_bar_is_bad_input() {
    Desk::new().run("explain 'bar(z -> z // 2)' z=2 y=2").exits(2).tells("y is at most the height");
}
