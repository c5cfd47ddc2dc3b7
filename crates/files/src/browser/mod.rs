//! Files in a browser. The page stores them, and a file is in memory, whole, while it is open.

// Each module uses only those above it.
mod contents;
mod storage;

mod file;

mod atomic;
pub mod fs;
mod lock;

pub use atomic::AtomicFile;
pub use contents::Contents;
pub use lock::LockFile;
