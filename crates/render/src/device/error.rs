/// Why nothing can be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The system offers no Vulkan, Metal, DirectX 12 or OpenGL adapter that will do.
    #[error(
        "no graphics adapter was found ({0}). Install your GPU's driver, or the software one: on Debian or \
         Ubuntu, `sudo apt install mesa-vulkan-drivers`"
    )]
    NoAdapter(String),
    /// The adapter refused a device, or the device was lost or ran out of memory.
    #[error("the graphics device failed: {0}")]
    Device(String),
}
