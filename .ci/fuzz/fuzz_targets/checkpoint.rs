//! Any journal is an error or a report. Checksums are put right, or no change would get past them.
#![no_main]

use std::io::Write;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut lines = bytes.split(|&byte| byte == b'\n');
    let mut journal = [lines.next().unwrap_or_default(), b"\n"].concat();
    for line in lines {
        if let Some(json) = line.get(9..) {
            write!(journal, "{:08x} ", crc32fast::hash(json)).unwrap();
            journal.extend(json);
        }
        journal.push(b'\n');
    }
    let folder = tempfile::tempdir().unwrap();
    let shard = folder.path().join("shard");
    std::fs::create_dir_all(shard.join("checkpoint")).unwrap();
    std::fs::write(shard.join("checkpoint/journal"), journal).unwrap();
    let _ = grundy_checker::merge(&[shard], &folder.path().join("out"), &mut |_| ());
});
