//! SQLite's file system, by snapshots: a transaction works on its own copy of the file, and a sync stores that
//! atomically. So readers never wait, and there is no journal file.

use std::io::{self, ErrorKind};

use sqlite_wasm_rs::WasmOsCallback;
use sqlite_wasm_rs::vfs::{
    AccessMode, LockLevel, OpenOptions, OpenRequest, OpenedFile, SQLiteIoMethods, SQLiteVfs, SyncOptions,
    VfsError, VfsErrorCode, VfsFile, VfsResult, VfsStore, register_vfs,
};
use tetravox_files::Contents;
use tetravox_files::fs::File;

/// # Safety
/// No other thread may use SQLite meanwhile.
pub(super) unsafe fn install() -> Result<(), String> {
    // SAFETY: the callbacks and the layout are the defaults, and there is no shared state.
    let registered = unsafe { register_vfs::<BrowserVfs, BrowserVfs>("tetravox", (), true) };
    registered.map(|vfs| _ = vfs.into_raw()).map_err(|error| error.to_string())
}

struct BrowserVfs;

struct Handle {
    file: File,
    contents: Contents,
    version: u64,
}

fn failure(otherwise: VfsErrorCode) -> impl Fn(io::Error) -> VfsError {
    move |error| {
        let code = if error.kind() == ErrorKind::StorageFull { VfsErrorCode::Full } else { otherwise };
        VfsError::new(code, error.to_string().into())
    }
}

fn in_memory(offset: u64) -> VfsResult<usize> {
    isize::try_from(offset)
        .map(isize::cast_unsigned)
        .map_err(|_| VfsError::new(VfsErrorCode::Full, "over 2 GiB".into()))
}

impl VfsFile for Handle {
    fn read(&mut self, buffer: &mut [u8], offset: u64) -> VfsResult<usize> {
        Ok(in_memory(offset).map_or(0, |offset| self.contents.read_at(offset, buffer)))
    }

    fn write(&mut self, bytes: &[u8], offset: u64) -> VfsResult<()> {
        in_memory(offset).map(|offset| self.contents.write_at(offset, bytes))
    }

    fn truncate(&mut self, length: u64) -> VfsResult<()> {
        in_memory(length).map(|length| self.contents.set_length(length))
    }

    fn sync(&mut self, _: SyncOptions) -> VfsResult<()> {
        self.version =
            self.file.commit(&self.contents, self.version).map_err(failure(VfsErrorCode::IoWrite))?;
        Ok(())
    }

    fn size(&self) -> VfsResult<u64> {
        Ok(self.contents.length() as u64)
    }

    fn lock(&mut self, level: LockLevel) -> VfsResult<()> {
        // Every transaction begins with this lock.
        if level == LockLevel::Shared {
            (self.contents, self.version) = self.file.snapshot();
        }
        Ok(())
    }

    fn unlock(&mut self, _: LockLevel) -> VfsResult<()> {
        Ok(())
    }

    fn check_reserved_lock(&self) -> VfsResult<bool> {
        Ok(false)
    }
}

impl VfsStore for BrowserVfs {
    type File = Handle;
    type AppData = ();

    fn open_file((): &(), request: OpenRequest<'_>) -> VfsResult<OpenedFile<Handle>> {
        let file = request.filename.map_or_else(|| Ok(File::temporary()), |name| File::open(name.path()));
        let file = file.map_err(failure(VfsErrorCode::CantOpen))?;
        let (contents, version) = file.snapshot();
        Ok(OpenedFile { file: Handle { file, contents, version }, access: request.options.access() })
    }

    fn close_file((): &(), _: Option<&str>, _: Handle, _: OpenOptions) -> VfsResult<()> {
        Ok(())
    }

    /// SQLite asks only about journals.
    fn access((): &(), _: &str, _: AccessMode) -> VfsResult<bool> {
        Ok(false)
    }

    /// And it deletes only those.
    fn delete_file((): &(), _: &str, _: bool) -> VfsResult<()> {
        Ok(())
    }

    fn full_pathname((): &(), name: &str) -> VfsResult<String> {
        Ok(name.into())
    }
}

impl SQLiteIoMethods for BrowserVfs {
    type Store = Self;
}

impl SQLiteVfs<Self> for BrowserVfs {
    type Os = WasmOsCallback;

    fn os((): &()) -> &WasmOsCallback {
        &WasmOsCallback
    }
}
