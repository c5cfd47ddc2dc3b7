use winit::event_loop::EventLoop;

use crate::{Error, Result};

/// The connection to a desktop. Making it first tells a program early that it cannot open a window.
#[derive(Debug)]
pub struct Desktop(pub(crate) EventLoop<()>);

impl Desktop {
    /// Connects. A process can do so only once, and only on its main thread.
    ///
    /// # Errors
    /// [`Error::NoDisplay`] when there is no desktop, and [`Error::Window`] when a library is missing.
    pub fn connect() -> Result<Self> {
        #[cfg(target_os = "linux")]
        check_linux_desktop()?;
        EventLoop::new().map(Self).map_err(|error| {
            // The first part is a place in winit's source.
            let text = error.to_string();
            Error::NoDisplay(text.split_once(": ").map_or(&*text, |(_, cause)| cause).to_owned())
        })
    }
}

/// winit loads these libraries at run time, and panics without some of them.
#[cfg(target_os = "linux")]
fn check_linux_desktop() -> Result<()> {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    if !has_wayland && !is_set("DISPLAY") {
        return Err(Error::NoDisplay("neither DISPLAY nor WAYLAND_DISPLAY is set".into()));
    }
    if xkbcommon_dl::xkbcommon_option().is_none()
        || !has_wayland && xkbcommon_dl::x11::xkbcommon_x11_option().is_none()
    {
        let advice = "libxkbcommon is missing. On Debian or Ubuntu: `sudo apt install libxkbcommon-x11-0 libxcursor1 libxi6`";
        return Err(Error::Window(advice.into()));
    }
    Ok(())
}
