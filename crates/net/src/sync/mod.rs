//! Keeping a world in step with one that decides: a client's with its server's, or a server's with its database.

pub(crate) mod codec;
pub(crate) mod definitions;
pub(crate) mod keys;
mod pending;
pub(crate) mod permission;

pub(crate) use pending::Pending;

/// A panic while it was held has left nothing half done that matters more than going on.
pub(crate) fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
