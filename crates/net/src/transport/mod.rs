//! WebTransport over QUIC, on a thread of its own. Each connection has one stream, so all messages keep their order.

mod certificate;
mod dial;
mod listener;
mod origins;
mod pipe;
mod stream;
mod thread;

pub(crate) use certificate::ServerIdentity;
pub use certificate::certificate;
pub use dial::{Applicant, dial, open};
pub(crate) use listener::{Arrival, Listener};
pub(crate) use origins::Origins;
pub(crate) use pipe::{Permit, Pipe, Quota};
pub(crate) use stream::lost;
pub use stream::{Receiver, Stream};
pub(crate) use thread::NetworkThread;
