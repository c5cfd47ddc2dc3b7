//! A bad network between one client and its server, on loopback.

use std::collections::{BTreeMap, VecDeque};
use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tetravox_net::Invite;

/// In each direction.
const DELAY: Duration = Duration::from_millis(150);
const LOSS: f64 = 0.05;

/// It stops when it is dropped.
pub(crate) struct Relay {
    /// The server's invite, at this relay.
    pub invite: Invite,
    is_cut: Arc<AtomicBool>,
}

fn socket() -> Arc<UdpSocket> {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    socket.into()
}

impl Relay {
    pub(crate) fn new(invite: &Invite, seed: u64) -> Self {
        let (front, server, is_cut) =
            (socket(), invite.address().parse::<SocketAddr>().unwrap(), Arc::<AtomicBool>::default());
        let relay = Self {
            invite: invite.at(&front.local_addr().unwrap().to_string()).unwrap(),
            is_cut: is_cut.clone(),
        };
        std::thread::spawn(move || {
            let (mut random, mut buffer) = (fastrand::Rng::with_seed(seed), [0; 2048]);
            // Each of the client's sockets has one of its own towards the server.
            let mut backs = BTreeMap::<SocketAddr, Arc<UdpSocket>>::new();
            let mut on_the_way = VecDeque::<(Instant, Arc<UdpSocket>, SocketAddr, Vec<u8>)>::new();
            while Arc::strong_count(&is_cut) > 1 {
                let mut carry = |from: &Arc<UdpSocket>, to, packet: &[u8]| {
                    if !is_cut.load(Ordering::Relaxed) && random.f64() >= LOSS {
                        on_the_way.push_back((Instant::now() + DELAY, from.clone(), to, packet.to_vec()));
                    }
                };
                while let Ok((length, client)) = front.recv_from(&mut buffer) {
                    carry(backs.entry(client).or_insert_with(socket), server, &buffer[..length]);
                }
                for (&client, back) in &backs {
                    while let Ok(length) = back.recv(&mut buffer) {
                        carry(&front, client, &buffer[..length]);
                    }
                }
                while let Some((_, from, to, packet)) =
                    on_the_way.pop_front_if(|(due, ..)| *due <= Instant::now())
                {
                    drop(from.send_to(&packet, to));
                }
                std::thread::sleep(Duration::from_millis(3));
            }
        });
        relay
    }

    /// While it is cut, nothing gets through.
    pub(crate) fn cut(&self, is_cut: bool) {
        self.is_cut.store(is_cut, Ordering::Relaxed);
    }
}
