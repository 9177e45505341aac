use super::Rules;
use crate::{Game, Limits, Play, Region, Table};

#[test]
fn wythoffs_game_starts_with_the_published_values() {
    let table = Table::solve(&Rules::wythoff(), &Region::up_to(&[3, 5]), &Limits::default()).unwrap();
    let row: Vec<_> = (0..=5).filter_map(|y| table.get(&[3, y])).collect();
    assert_eq!(row, [3, 4, 5, 6, 2, 0]);
}

#[test]
fn nim_has_the_nim_sum_for_its_value() {
    let table =
        Table::solve(&Rules::nim(3).unwrap(), &Region::up_to(&[3, 5, 4]), &Limits::default()).unwrap();
    assert_eq!(table.get(&[3, 5, 4]), Some(3 ^ 5 ^ 4));
    assert!(Rules::nim(1).is_ok());
}

#[test]
fn a_region_ends_where_the_game_does() {
    let game = Rules::read(&["x", "y", "p"], &["(x - 1, y, p)"], Some("p <= 1 and x // 2 > y"), Play::Normal);
    let region = Region::up_to(&[20, i64::MAX, 20]);
    assert_eq!(game.unwrap().tighten(&region).unwrap(), Region::up_to(&[20, 9, 1]));
}
