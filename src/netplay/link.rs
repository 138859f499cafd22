//! What carries the packets.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};

use super::options::SetupError;

/// A way to the other side: [`UdpLink`], or a game's own, such as a store's relay service.
///
/// It may lose, repeat, reorder and damage packets. Neither call may block.
pub trait Link: 'static {
    /// Sends a packet, or drops it.
    fn send(&mut self, packet: &[u8]);

    /// Puts the next packet in `buffer`, cut to fit, and gives its length. `None` if none waits.
    fn receive(&mut self, buffer: &mut [u8]) -> Option<usize>;
}

/// A UDP socket that hears one address alone.
#[derive(Debug)]
pub struct UdpLink(UdpSocket);

impl UdpLink {
    /// Listens on `port` for `peer`, which is an address or a name with a port. Looking up a name
    /// can block. If the peer is on loopback, it listens on loopback alone.
    pub fn open(port: u16, peer: impl ToSocketAddrs + Display) -> Result<UdpLink, SetupError> {
        let bad_peer = |cause: &dyn Display| SetupError(format!("cannot reach {peer}: {cause}"));
        // IPv4 first, so that both sides make the same of a name that has both kinds.
        let found = peer.to_socket_addrs().map_err(|error| bad_peer(&error))?;
        let mut address =
            found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| bad_peer(&"it has no address"))?;
        let ip = address.ip().to_canonical();
        address.set_ip(ip);
        if ip.is_unspecified() || ip.is_multicast() || address.port() == 0 {
            return Err(bad_peer(&"it is not the address and port of one program"));
        }
        let own: IpAddr = match (ip.is_ipv4(), ip.is_loopback()) {
            (true, true) => Ipv4Addr::LOCALHOST.into(),
            (true, false) => Ipv4Addr::UNSPECIFIED.into(),
            (false, true) => Ipv6Addr::LOCALHOST.into(),
            (false, false) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let socket = UdpSocket::bind((own, port))
            .and_then(|socket| socket.set_nonblocking(true).map(|()| socket))
            .map_err(|error| SetupError(format!("cannot listen on UDP port {port}: {error}")))?;
        // From here on, the system drops what comes from any other address.
        socket.connect(address).map_err(|error| bad_peer(&error))?;
        if socket.local_addr().is_ok_and(|own| own == address) {
            return Err(bad_peer(&"that is this side's own port"));
        }
        Ok(UdpLink(socket))
    }

    /// Where it listens.
    pub fn local_addr(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }
}

impl Link for UdpLink {
    fn send(&mut self, packet: &[u8]) {
        // A failure is a lost packet: ggrs sends again, and the session times out.
        let _ = self.0.send(packet);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<usize> {
        match self.0.recv(buffer) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => None,
            // Such as a refusal while the peer has yet to start. Packets may wait behind it.
            result => Some(result.unwrap_or(0)),
        }
    }
}
