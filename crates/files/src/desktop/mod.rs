mod atomic;
pub mod fs;
mod lock;
mod scratch;

pub use atomic::AtomicFile;
pub use lock::LockFile;
pub use scratch::Scratch;
