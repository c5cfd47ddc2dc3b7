//! Requests to the page, each a name with JSON and bytes.

use std::io::{self, ErrorKind};

use js_sys::{JsString, Promise, Uint8Array};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use super::waiting::block_on;

#[wasm_bindgen(js_namespace = tetravox)]
extern "C" {
    #[wasm_bindgen(js_name = request)]
    fn post(name: &str, json: &str, bytes: &[u8]) -> Promise;

    /// What the game draws on. Only its first thread has it.
    pub fn canvas() -> JsValue;
}

#[wasm_bindgen]
extern "C" {
    type Reply;

    #[wasm_bindgen(method, getter)]
    fn json(this: &Reply) -> String;

    #[wasm_bindgen(method, getter)]
    fn bytes(this: &Reply) -> Uint8Array;

    /// The name and the message of the exception, if the request has failed.
    #[wasm_bindgen(method, getter)]
    fn failure(this: &Reply) -> Option<Vec<JsString>>;
}

/// Sends a request at once, and gives the future of its answer.
///
/// # Errors
/// The exception that the page has met.
pub fn start<T: DeserializeOwned>(
    name: &str,
    arguments: &impl Serialize,
    bytes: &[u8],
) -> impl Future<Output = io::Result<(T, Vec<u8>)>> + 'static {
    let promise = serde_json::to_string(arguments).map(|json| post(name, &json, bytes));
    async move {
        let reply = promise?.await.map_err(|cause| io::Error::other(format!("{cause:?}")))?;
        let reply: Reply = reply.unchecked_into();
        match reply.failure().as_deref() {
            Some([name, message]) => Err(io::Error::new(kind_of(&String::from(name)), String::from(message))),
            _ => Ok((serde_json::from_str(&reply.json())?, reply.bytes().to_vec())),
        }
    }
}

/// Sends a request without bytes, and waits for its answer.
///
/// # Errors
/// As for [`start`].
pub fn ask<T: DeserializeOwned>(name: &str, arguments: &impl Serialize) -> io::Result<T> {
    Ok(block_on(start(name, arguments, &[]))?.0)
}

/// Sends a request whose answer does not matter.
pub fn notify(name: &str, arguments: &impl Serialize) {
    drop(start::<()>(name, arguments, &[]));
}

fn kind_of(exception: &str) -> ErrorKind {
    match exception {
        "NotFoundError" => ErrorKind::NotFound,
        "ConstraintError" => ErrorKind::AlreadyExists,
        "QuotaExceededError" => ErrorKind::StorageFull,
        "ReadOnlyError" => ErrorKind::ReadOnlyFilesystem,
        _ => ErrorKind::Other,
    }
}
