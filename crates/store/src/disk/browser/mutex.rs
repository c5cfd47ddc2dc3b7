//! SQLite's mutexes, as one reentrant lock. A connection takes none, so it is held only for moments, around SQLite's
//! own global state.

use std::cell::RefCell;
use std::ffi::c_int;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rusqlite::ffi::{self, SQLITE_OK, sqlite3_mutex};

static LOCK: Mutex<()> = Mutex::new(());

thread_local! {
    /// An entry for each time that this thread has entered. The first has the guard.
    static ENTRIES: RefCell<Vec<Option<MutexGuard<'static, ()>>>> = const { RefCell::new(Vec::new()) };
}

/// # Safety
/// SQLite must not be in use yet.
pub(super) unsafe fn install() -> Result<(), String> {
    let methods = ffi::sqlite3_mutex_methods {
        xMutexInit: Some(succeed),
        xMutexEnd: Some(succeed),
        xMutexAlloc: Some(allocate),
        xMutexFree: Some(free),
        xMutexEnter: Some(enter),
        xMutexTry: Some(try_to_enter),
        xMutexLeave: Some(leave),
        xMutexHeld: None,
        xMutexNotheld: None,
    };
    // SAFETY: this option takes a pointer to that struct, and copies it.
    match unsafe { ffi::sqlite3_config(ffi::SQLITE_CONFIG_MUTEX, &raw const methods) } {
        SQLITE_OK => Ok(()),
        _ => Err("SQLite was compiled without threads: build the game with `tetravox-web`".into()),
    }
}

extern "C" fn succeed() -> c_int {
    SQLITE_OK
}

extern "C" fn allocate(_kind: c_int) -> *mut sqlite3_mutex {
    std::ptr::dangling_mut()
}

extern "C" fn free(_: *mut sqlite3_mutex) {}

extern "C" fn enter(_: *mut sqlite3_mutex) {
    ENTRIES.with_borrow_mut(|entries| {
        entries.push(entries.is_empty().then(|| LOCK.lock().unwrap_or_else(PoisonError::into_inner)));
    });
}

/// SQLite allows this always to fail.
extern "C" fn try_to_enter(_: *mut sqlite3_mutex) -> c_int {
    ffi::SQLITE_BUSY
}

extern "C" fn leave(_: *mut sqlite3_mutex) {
    ENTRIES.with_borrow_mut(Vec::pop);
}
