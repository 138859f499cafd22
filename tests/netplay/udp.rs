//! The UDP link, between this test's own sockets on loopback.

use std::net::UdpSocket;
use std::time::{Duration, Instant};

use allegretto::netplay::{Link, UdpLink};

fn socket() -> UdpSocket {
    UdpSocket::bind("127.0.0.1:0").unwrap()
}

fn next_packet(link: &mut UdpLink) -> Vec<u8> {
    let (start, mut buffer) = (Instant::now(), [0; 16]);
    loop {
        if let Some(length @ 1..) = link.receive(&mut buffer) {
            return buffer[..length].to_vec();
        }
        assert!(start.elapsed().as_secs() < 30, "no packet came");
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn it_listens_on_loopback_alone_and_hears_only_its_peer() {
    let (peer, stranger) = (socket(), socket());
    let port = peer.local_addr().unwrap().port();
    for address in [format!("127.0.0.1:{port}"), format!("[::ffff:127.0.0.1]:{port}")] {
        let mut link = UdpLink::open(0, address).unwrap();
        let own = link.local_addr().unwrap();
        assert!(own.ip().is_loopback());
        stranger.send_to(b"stranger", own).unwrap();
        peer.send_to(b"peer", own).unwrap();
        assert_eq!(next_packet(&mut link), b"peer");
    }
}

#[test]
fn a_bad_address_or_a_taken_port_is_named() {
    let taken = socket();
    let address = taken.local_addr().unwrap();
    let error = UdpLink::open(address.port(), address).unwrap_err().to_string();
    assert!(error.starts_with(&format!("cannot listen on UDP port {}", address.port())), "{error}");
    for peer in ["127.0.0.1", "127.0.0.1:0", "127.0.0.1:99999", "0.0.0.0:0"] {
        let error = UdpLink::open(0, peer).unwrap_err().to_string();
        assert!(error.starts_with(&format!("cannot reach {peer}: ")), "{error}");
    }
}
