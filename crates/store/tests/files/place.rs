//! A folder with a world in it, and ways to tamper with the file.

use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use tempfile::TempDir;
use tetravox_store::{Fault, StoreError, create, open_read_only};
use tetravox_terrain::Flat;
use tetravox_world::World;

pub(crate) struct Place {
    folder: TempDir,
    pub path: PathBuf,
}

impl Place {
    pub(crate) fn empty() -> Self {
        let folder = TempDir::new().unwrap();
        Self { path: folder.path().join("world"), folder }
    }

    /// A flat world with a brick at the origin and a lamp at 40,0,0, in the next chunk.
    pub(crate) fn built() -> Self {
        let place = Self::empty();
        let (mut world, _) = create(&place.path, Flat::new()).unwrap();
        put(&mut world, [0, 0, 0], "brick");
        put(&mut world, [40, 0, 0], "lamp");
        world.save().unwrap();
        place
    }

    pub(crate) fn beside(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn read(&self) -> World {
        open_read_only(&self.path).unwrap().0
    }

    pub(crate) fn sql(&self, statements: &str) {
        Connection::open(&self.path).unwrap().execute_batch(statements).unwrap();
    }

    /// Changes the record with the lowest key among those that a condition picks.
    pub(crate) fn change_record(
        &self,
        table: &str,
        condition: &str,
        change: impl FnOnce(&[u8], &mut Vec<u8>),
    ) {
        let connection = Connection::open(&self.path).unwrap();
        let sql =
            format!("SELECT rowid, CAST(key AS BLOB), record FROM {table} WHERE {condition} ORDER BY key");
        let (id, key, mut record): (i64, Vec<u8>, Vec<u8>) =
            connection.query_row(&sql, [], |row| row.try_into()).unwrap();
        change(&key, &mut record);
        connection.execute(&format!("UPDATE {table} SET record = ? WHERE rowid = ?"), (record, id)).unwrap();
    }

    pub(crate) fn flip_bit(&self, table: &str, condition: &str) {
        self.change_record(table, condition, |_, record| *record.last_mut().unwrap() ^= 4);
    }

    /// Every file in the folder, with its bytes.
    pub(crate) fn files(&self) -> Vec<(String, Vec<u8>)> {
        let entries = fs::read_dir(self.folder.path()).unwrap().map(Result::unwrap);
        // Windows refuses to read a lock that is held, which is empty anyway.
        let read = |entry: &fs::DirEntry| {
            let is_empty = entry.metadata().unwrap().len() == 0;
            if is_empty { Vec::new() } else { fs::read(entry.path()).unwrap() }
        };
        let mut files =
            Vec::from_iter(entries.map(|entry| (entry.file_name().into_string().unwrap(), read(&entry))));
        files.sort();
        files
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.files().into_iter().map(|(name, _)| name).collect()
    }
}

pub(crate) fn put(world: &mut World, cell: [i32; 3], material: &str) {
    let material = world.material(material).unwrap();
    world.set(cell, material).unwrap();
}

/// The name of a cell's material, or why it is unavailable.
pub(crate) fn at(world: &World, cell: [i32; 3]) -> String {
    let name = world.read_block(cell).map(|block| world.materials().name(block.material()).to_owned());
    name.unwrap_or_else(|error| error.to_string())
}

pub(crate) fn set_read_only(path: &Path, read_only: bool) {
    let mut permissions = fs::metadata(path).unwrap().permissions();
    permissions.set_readonly(read_only);
    fs::set_permissions(path, permissions).unwrap();
}

#[track_caller]
pub(crate) fn assert_fault<T: Debug>(outcome: Result<T, StoreError>, wanted: &Fault) {
    assert_eq!(outcome.unwrap_err().fault().to_string(), wanted.to_string());
}
