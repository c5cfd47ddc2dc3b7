//! A client that says whatever it is told to, and reads only when it is.

use std::time::Duration;

use tetravox_net::internal::{Applicant, Stream, TO_CLIENT_BYTES, ToClient, ToServer, dial, encode, open};
use tetravox_net::{Invite, PlayerKey};
use tokio::runtime::{Builder, Runtime};

const TIMEOUT: Duration = Duration::from_secs(60);

pub(crate) struct Raw {
    pub stream: Stream,
    pub runtime: Runtime,
}

pub(crate) fn runtime() -> Runtime {
    Builder::new_current_thread().enable_all().build().unwrap()
}

impl Raw {
    /// One that has said nothing.
    pub(crate) fn open(invite: &Invite) -> Self {
        let runtime = runtime();
        Self { stream: runtime.block_on(open(invite)).unwrap(), runtime }
    }

    /// One that has been let in.
    pub(crate) fn join(invite: &Invite) -> Self {
        Self::join_as(invite, &PlayerKey::generate())
    }

    /// With the same key again, it resumes.
    pub(crate) fn join_as(invite: &Invite, key: &PlayerKey) -> Self {
        let (key, name, game) = (key.clone(), "raw".into(), String::new());
        let (applicant, runtime) =
            (Applicant { invite: invite.clone(), key, name, game, session: 1, is_unseen: false }, runtime());
        let mut raw = Self { stream: runtime.block_on(dial(&applicant)).unwrap(), runtime };
        raw.wait_for(|message| matches!(message, ToClient::Ready).then_some(()));
        raw
    }

    /// It may fail, since the server may have ended the connection.
    pub(crate) fn write(&mut self, bytes: &[u8]) {
        self.runtime
            .block_on(async { drop(tokio::time::timeout(TIMEOUT, self.stream.write(bytes)).await.unwrap()) });
    }

    pub(crate) fn send(&mut self, message: &ToServer) {
        self.write(&encode(message));
    }

    /// Keeps the connection alive without reading.
    pub(crate) fn idle(&self, time: Duration) {
        self.runtime.block_on(async { tokio::time::sleep(time).await });
    }

    #[track_caller]
    pub(crate) fn wait_for<T>(&mut self, mut read: impl FnMut(ToClient) -> Option<T>) -> T {
        let reading = async {
            loop {
                if let Some(found) = read(self.stream.receiver.read(TO_CLIENT_BYTES).await?.0) {
                    return Ok::<_, tetravox_net::NetError>(found);
                }
            }
        };
        self.runtime.block_on(async { tokio::time::timeout(TIMEOUT, reading).await }).unwrap().unwrap()
    }

    /// Why the server has ended the connection.
    #[track_caller]
    pub(crate) fn reason(&mut self) -> String {
        self.wait_for(
            |message| if let ToClient::Closed(closing) = message { Some(closing.reason) } else { None },
        )
    }
}
