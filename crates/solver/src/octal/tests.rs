use proptest::prelude::*;

use super::*;
use crate::testing::{assert_matches_plain, seeded};

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn the_kernel_agrees_with_the_plain_solver(splits: bool, digits in prop::collection::vec(0..8u8, 0..4), last in 1..8u8) {
        let digits = [&[4 * u8::from(splits)], digits.as_slice(), &[last]].concat();
        assert_matches_plain(&Octal::from_digits(&digits).unwrap(), &Region::new([3..=300]));
    }
}
