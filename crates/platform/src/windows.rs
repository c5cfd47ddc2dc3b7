//! Closing the console and logging off. Windows ends the process once its handler returns, so that waits for the
//! program to end by itself.
#![expect(unsafe_code, reason = "no well-kept crate has both events")]

use std::io;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use windows_sys::Win32::Foundation::{FALSE, HWND, LPARAM, LRESULT, TRUE, WPARAM};
use windows_sys::Win32::System::Console::{
    CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT, CTRL_SHUTDOWN_EVENT, SetConsoleCtrlHandler,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DefWindowProcW, DispatchMessageW, GetMessageW, MSG, RegisterClassW, WM_ENDSESSION,
    WNDCLASSW,
};
use windows_sys::core::BOOL;
use windows_sys::w;

/// All that Windows allows.
const GRACE: Duration = Duration::from_secs(5);

static FLAGS: Mutex<Vec<Arc<AtomicBool>>> = Mutex::new(Vec::new());

pub(crate) fn catch_end_of_session(flag: &Arc<AtomicBool>) -> io::Result<()> {
    let mut flags = FLAGS.lock().unwrap_or_else(PoisonError::into_inner);
    if flags.is_empty() {
        // SAFETY: the handler has the right type, and may run on any thread.
        if unsafe { SetConsoleCtrlHandler(Some(on_console_event), TRUE) } == FALSE {
            return Err(io::Error::last_os_error());
        }
        crate::spawn_thread("tetravox-session", run_hidden_window)?;
    }
    flags.push(flag.clone());
    Ok(())
}

fn ask_to_end_and_wait() {
    FLAGS
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .iter()
        .for_each(|flag| flag.store(true, Ordering::SeqCst));
    std::thread::sleep(GRACE);
}

extern "system" fn on_console_event(event: u32) -> BOOL {
    if matches!(event, CTRL_CLOSE_EVENT | CTRL_LOGOFF_EVENT | CTRL_SHUTDOWN_EVENT) {
        ask_to_end_and_wait();
    }
    FALSE
}

/// A program that can open windows is told of a logoff only through one, and winit does not pass that on.
fn run_hidden_window() {
    let name = w!("tetravox-session");
    let class = WNDCLASSW { lpfnWndProc: Some(on_message), lpszClassName: name, ..Default::default() };
    let mut message = MSG::default();
    // SAFETY: the name is static, the structs outlive the calls, and every other pointer may be null.
    unsafe {
        RegisterClassW(&class);
        CreateWindowExW(0, name, name, 0, 0, 0, 0, 0, null_mut(), null_mut(), null_mut(), null());
        while GetMessageW(&mut message, null_mut(), 0, 0) > 0 {
            DispatchMessageW(&message);
        }
    }
}

unsafe extern "system" fn on_message(
    window: HWND,
    message: u32,
    is_ending: WPARAM,
    reason: LPARAM,
) -> LRESULT {
    if message == WM_ENDSESSION && is_ending != 0 {
        ask_to_end_and_wait();
    }
    // SAFETY: the arguments are those that Windows has given.
    unsafe { DefWindowProcW(window, message, is_ending, reason) }
}
