//! The store, on real files.

mod copies;
mod damage;
mod faults;
mod materials;
mod place;
mod round_trip;
