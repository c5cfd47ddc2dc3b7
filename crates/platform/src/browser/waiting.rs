//! Waiting by JavaScript Promise Integration: the thread's stack is suspended, and its event loop runs meanwhile.
//!
//! wasm-bindgen's own support for it excludes threads. Each thread here suspends only its one stack, and callbacks run
//! on top of that and return, so nothing needs to be saved. A callback must not wait.

use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};
use std::task::{Context, Poll, Wake, Waker};
use std::time::Duration;

use js_sys::Promise;
use wasm_bindgen::prelude::wasm_bindgen;

// SAFETY: both only pass the flag's address to `Atomics`.
#[expect(unsafe_code, reason = "a suspending import cannot go through wasm-bindgen's wrappers")]
#[link(wasm_import_module = "./suspend.js")]
unsafe extern "C" {
    safe fn suspend_while_zero(flag: &AtomicI32, most_milliseconds: f64);
    safe fn resume(flag: &AtomicI32);
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: &js_sys::Function, milliseconds: f64);
}

#[derive(Default)]
struct WakeFlag(AtomicI32);

impl Wake for WakeFlag {
    fn wake(self: Arc<Self>) {
        self.0.store(1, Ordering::SeqCst);
        resume(&self.0);
    }
}

/// Runs a future to its end.
pub fn block_on<F: IntoFuture>(future: F) -> F::Output {
    let (mut future, flag) = (std::pin::pin!(future.into_future()), Arc::<WakeFlag>::default());
    let waker = Waker::from(flag.clone());
    loop {
        if let Poll::Ready(output) = future.as_mut().poll(&mut Context::from_waker(&waker)) {
            return output;
        }
        suspend_while_zero(&flag.0, f64::INFINITY);
        flag.0.store(0, Ordering::SeqCst);
    }
}

/// Lets at least so much time pass.
pub fn sleep(duration: Duration) {
    suspend_while_zero(&AtomicI32::new(0), duration.as_secs_f64() * 1e3);
}

/// The same as a future.
pub async fn delay(duration: Duration) {
    drop(Promise::new(&mut |resolve, _| set_timeout(&resolve, duration.as_secs_f64() * 1e3)).await);
}
