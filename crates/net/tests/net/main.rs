//! Servers and clients, over real connections on loopback.

mod access;
mod building;
mod convergence;
mod games;
mod hostile;
mod kit;
mod raw;
mod recording;
mod relay;
