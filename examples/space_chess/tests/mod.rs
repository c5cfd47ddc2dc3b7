mod fractal;
mod judge;
mod mouse;
mod moves;
mod multiverse;
mod playing;
