//! What an earlier release wrote must stay readable. The files in `tests/stored` are never changed, only added to.

use crate::support::Desk;

#[test]
fn certificates_of_format_1_verify() {
    let desk = Desk::new();
    desk.write("a.cert", include_str!("../stored/imark-format-1.cert"));
    desk.write("b.cert", include_str!("../stored/period-format-1.cert"));
    desk.run("verify a.cert b.cert").exits(0).says("imark({3}, {5})").says("octal(0.77)");
}

/// This also pins which unit falls to which shard, which is part of the format.
#[test]
fn checkpoints_of_format_1_merge_and_resume() {
    let desk = Desk::new();
    desk.write("stored.toml", include_str!("../stored/stored.toml"));
    desk.write("a/checkpoint/journal", include_str!("../stored/shard-1-format-1.journal"));
    desk.write("b/checkpoint/journal", include_str!("../stored/shard-2-format-1.journal"));
    desk.run("merge a b --out merged").exits(0).says("2 refuted, 2 proved");
    desk.run("check stored.toml --shard 1/2 --witnesses 1 --resume --out a").exits(0).tells("going on");
}
