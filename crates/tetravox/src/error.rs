use crate::world::BoxError;

/// The result of most things that a game does.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Any of the engine's errors, or a game's own.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no desktop to open a window on.
    #[error(
        "there is no display to open a window on ({0}). Start it from a desktop, connect with `ssh -X`, or \
         use a virtual display: `xvfb-run`"
    )]
    NoDisplay(String),
    /// The desktop would not give a window that can be drawn in.
    #[error("could not open a window: {0}")]
    Window(String),
    /// There is no graphics adapter, or it failed.
    #[cfg(feature = "graphics")]
    #[error(transparent)]
    Render(#[from] crate::render::RenderError),
    /// See [`ModelError`](crate::render::ModelError).
    #[cfg(feature = "graphics")]
    #[error(transparent)]
    Model(#[from] crate::render::ModelError),
    /// See [`MeshError`](crate::render::MeshError).
    #[cfg(feature = "graphics")]
    #[error(transparent)]
    Mesh(#[from] crate::render::MeshError),
    /// See [`ShaderError`](crate::render::ShaderError).
    #[cfg(feature = "graphics")]
    #[error(transparent)]
    Shader(#[from] crate::render::ShaderError),
    /// See [`ImageError`](crate::materials::ImageError).
    #[error(transparent)]
    Image(#[from] crate::materials::ImageError),
    /// See [`SettingError`](crate::physics::SettingError).
    #[error(transparent)]
    Body(#[from] crate::physics::SettingError),
    /// See [`WorldError`](crate::world::WorldError).
    #[error(transparent)]
    World(#[from] crate::world::WorldError),
    /// See [`ActionError`](crate::edit::ActionError).
    #[error(transparent)]
    Action(#[from] crate::edit::ActionError),
    /// See [`SimulationError`](crate::simulation::SimulationError).
    #[error(transparent)]
    Simulation(#[from] crate::simulation::SimulationError),
    /// See [`StoreError`](crate::store::StoreError).
    #[error(transparent)]
    Store(#[from] crate::store::StoreError),
    /// See [`MaterialError`](crate::chunk::MaterialError).
    #[error(transparent)]
    Material(#[from] crate::chunk::MaterialError),
    /// See [`LoadError`](crate::materials::LoadError).
    #[error(transparent)]
    MaterialFolder(#[from] crate::materials::LoadError),
    /// See [`ShapeError`](crate::shape::ShapeError).
    #[error(transparent)]
    Shape(#[from] crate::shape::ShapeError),
    /// See [`PictureError`](crate::scene::PictureError).
    #[error(transparent)]
    Picture(#[from] crate::scene::PictureError),
    /// See [`ConsoleError`](crate::console::ConsoleError).
    #[error(transparent)]
    Console(#[from] crate::console::ConsoleError),
    /// See [`FormatError`](crate::formats::FormatError).
    #[error(transparent)]
    Format(#[from] crate::formats::FormatError),
    /// See [`SoundError`](crate::sound::SoundError).
    #[cfg(feature = "sound")]
    #[error(transparent)]
    Sound(#[from] crate::sound::SoundError),
    /// See [`NetError`](crate::net::NetError).
    #[cfg(feature = "net")]
    #[error(transparent)]
    Net(#[from] crate::net::NetError),
    /// A game's own.
    #[error(transparent)]
    Other(#[from] BoxError),
}

/// The message itself, since this is what a `main` that returns the error prints.
impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        // A page has no standard error. It shows the last of these if `main` fails.
        #[cfg(target_family = "wasm")]
        tetravox_platform::browser::page::notify("noteError", &self.to_string());
        std::fmt::Display::fmt(self, f)
    }
}

impl Error {
    /// Wraps any error, or a message.
    pub fn other(error: impl Into<BoxError>) -> Self {
        Self::Other(error.into())
    }
}
