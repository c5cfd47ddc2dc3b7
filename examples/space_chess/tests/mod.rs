mod moves;
mod playing;
