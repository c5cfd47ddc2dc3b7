//! The store, on real files.

mod colors;
mod copies;
mod damage;
mod faults;
mod materials;
mod place;
mod props;
mod replaced;
mod round_trip;
mod updates;
