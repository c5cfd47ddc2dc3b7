//! The page's connection and its one stream, with the methods of wtransport's.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::{fmt, io};

use bytes::{Buf, Bytes};
use tetravox_platform::browser::page;
use tokio::io::{AsyncRead, ReadBuf};

pub(super) fn parts(id: u32) -> (Connection, (SendStream, RecvStream)) {
    (Connection(id), (SendStream(id), RecvStream { id, unread: Bytes::new(), request: None }))
}

#[derive(Debug)]
pub struct Connection(u32);

impl Connection {
    pub(super) fn id(&self) -> u32 {
        self.0
    }

    pub(crate) fn close(&self, _code: u64, _reason: &[u8]) {
        page::notify("disconnect", &self.0);
    }

    /// Only a server waits for this.
    pub(crate) async fn closed(&self) {}
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.close(0, b"");
    }
}

#[derive(Debug)]
pub struct SendStream(u32);

impl SendStream {
    pub(crate) async fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        page::start::<()>("send", &self.0, bytes).await.map(drop)
    }

    pub(crate) async fn finish(&mut self) -> io::Result<()> {
        page::start::<()>("finishSending", &self.0, &[]).await.map(drop)
    }
}

type Request = Pin<Box<dyn Future<Output = io::Result<((), Vec<u8>)>>>>;

pub(crate) struct RecvStream {
    id: u32,
    unread: Bytes,
    /// For more bytes. It gives none at the end.
    request: Option<Request>,
}

impl AsyncRead for RecvStream {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let Self { id, unread, request } = self.get_mut();
        if unread.is_empty() {
            let asked = request.get_or_insert_with(|| Box::pin(page::start("receive", id, &[])));
            let answer = ready!(asked.as_mut().poll(context));
            *request = None;
            *unread = answer?.1.into();
        }
        let count = unread.len().min(buffer.remaining());
        buffer.put_slice(&unread[..count]);
        unread.advance(count);
        Poll::Ready(Ok(()))
    }
}

impl fmt::Debug for RecvStream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("RecvStream").field(&self.id).finish()
    }
}
