//! The bytes in which a sweep saves its state: little-endian words, and lists that start with their length.

use std::io::{self, Read, Write};

/// An integer of fixed width.
pub(crate) trait Word: Copy {
    fn append_to(self, bytes: &mut Vec<u8>);
    fn from_bytes(bytes: &[u8]) -> Self;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            fn append_to(self, bytes: &mut Vec<u8>) {
                bytes.extend_from_slice(&self.to_le_bytes());
            }

            fn from_bytes(bytes: &[u8]) -> Self {
                Self::from_le_bytes(bytes.try_into().expect("the caller cuts whole words"))
            }
        }
    )*};
}
words!(u8, u16, u32, u64, i64);

const CHUNK: usize = 1 << 14;

pub(crate) fn write<W: Word>(out: &mut dyn Write, words: &[W]) -> io::Result<()> {
    out.write_all(&(words.len() as u64).to_le_bytes())?;
    let mut bytes = Vec::new();
    for chunk in words.chunks(CHUNK) {
        bytes.clear();
        chunk.iter().for_each(|word| word.append_to(&mut bytes));
        out.write_all(&bytes)?;
    }
    Ok(())
}

/// Reads one list. It grows with the bytes that are really there, whatever length was announced.
pub(crate) fn read<W: Word>(input: &mut dyn Read) -> io::Result<Vec<W>> {
    let mut length = [0; 8];
    input.read_exact(&mut length)?;
    let length = usize::try_from(u64::from_le_bytes(length)).map_err(|_| mismatch())?;
    let (mut words, mut bytes) = (Vec::new(), Vec::new());
    while words.len() < length {
        bytes.resize((length - words.len()).min(CHUNK) * size_of::<W>(), 0);
        input.read_exact(&mut bytes)?;
        words.extend(bytes.chunks_exact(size_of::<W>()).map(W::from_bytes));
    }
    Ok(words)
}

/// Reads one list whose length the reader knows.
pub(crate) fn read_into<W: Word>(input: &mut dyn Read, words: &mut [W]) -> io::Result<()> {
    let found = read(input)?;
    if found.len() != words.len() {
        return Err(mismatch());
    }
    words.copy_from_slice(&found);
    Ok(())
}

pub(crate) fn mismatch() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "the saved state is not one of this sweep")
}
