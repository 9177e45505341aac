//! What a computation may take, and how to stop it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::Error;

/// A memory limit and a stop signal. Clones share the signal.
#[derive(Clone, Debug)]
pub struct Limits {
    memory: u64,
    stopped: Arc<AtomicBool>,
}

impl Default for Limits {
    /// 4 GiB.
    fn default() -> Self {
        Limits { memory: 4 << 30, stopped: Arc::default() }
    }
}

impl Limits {
    /// The same stop signal with another memory limit, in bytes.
    pub fn with_memory(&self, memory: u64) -> Self {
        Limits { memory, stopped: Arc::clone(&self.stopped) }
    }

    /// The memory limit, in bytes.
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// Asks every computation under these limits to end soon.
    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    /// Fails with [`Error::Stopped`] once [`stop`](Limits::stop) has been called.
    pub fn go_on(&self) -> Result<(), Error> {
        if self.stopped.load(Ordering::Relaxed) { Err(Error::Stopped) } else { Ok(()) }
    }

    /// Fails with [`Error::TooLarge`] if `needed` bytes are over the limit.
    pub fn admit(&self, needed: u128) -> Result<(), Error> {
        if needed > u128::from(self.memory) {
            return Err(Error::TooLarge { needed, allowed: self.memory, fits: None });
        }
        Ok(())
    }
}
