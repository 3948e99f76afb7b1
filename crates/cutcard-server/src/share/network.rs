//! Which of this machine's addresses a phone in the same home can reach.

use std::net::{IpAddr, Ipv4Addr, UdpSocket};

use if_addrs::{IfAddr, Interface};

/// How the names of VPNs' adapters start, on Linux, macOS and Windows.
const VPNS: &str = "cscotun ham ipsec nebula nordlynx openvpn ppp proton radmin tailscale tap tun \
                    utun wg wireguard zerotier zt";
/// And those of the networks that containers and virtual machines get.
const VIRTUAL: &str = "br- bridge cali cni docker flannel incus lxc lxd mpqemu podman vboxnet veth \
                       virbr virtualbox vmnet vmware vnic waydroid";

/// One IPv4 address of a network adapter.
#[derive(Debug, Clone)]
pub struct Adapter {
    /// The system's name for it, such as `wlan0` or `Wi-Fi`.
    pub name: String,
    /// The address.
    pub address: Ipv4Addr,
    /// Whether it is up, and on a network that has room for others, unlike a tunnel's.
    pub has_neighbours: bool,
    /// Whether traffic for the internet leaves by it.
    pub is_way_out: bool,
}

impl Adapter {
    fn is_at_home(&self) -> bool {
        let name = self.name.to_lowercase();
        let is_among = |names: &str| names.split(' ').any(|start| name.starts_with(start));
        // Hyper-V and others take the real adapter into a bridge, which is then the way out.
        self.has_neighbours
            && self.address.is_private()
            && !is_among(VPNS)
            && !name.contains("vpn")
            && (self.is_way_out || !is_among(VIRTUAL))
    }

    /// Lowest for the likeliest. A machine that is `.1` has usually made that network itself.
    fn doubt(&self) -> impl Ord + use<> {
        let [first, .., last] = self.address.octets();
        (!self.is_way_out, last == 1, first != 192, first != 10)
    }
}

/// The addresses among `adapters` that are on a home network, the likeliest first.
pub fn rank_adapters(mut adapters: Vec<Adapter>) -> Vec<Ipv4Addr> {
    adapters.retain(Adapter::is_at_home);
    adapters.sort_by_key(Adapter::doubt);
    adapters.into_iter().map(|adapter| adapter.address).collect()
}

/// Where friends can reach a server that listens on `listening`, the likeliest first.
pub fn home_addresses(listening: IpAddr) -> Vec<IpAddr> {
    match listening.to_canonical() {
        address if address.is_loopback() => Vec::new(),
        address if !address.is_unspecified() => vec![address],
        _ => rank_adapters(adapters()).into_iter().map(IpAddr::V4).collect(),
    }
}

fn adapters() -> Vec<Adapter> {
    let way_out = way_out();
    let read = |found: Interface| {
        let IfAddr::V4(address) = &found.addr else { return None };
        Some(Adapter {
            address: address.ip,
            has_neighbours: found.is_oper_up() && !found.is_p2p() && address.prefixlen < 31,
            is_way_out: way_out == Some(found.ip()),
            name: found.name,
        })
    };
    if_addrs::get_if_addrs().into_iter().flatten().filter_map(read).collect()
}

/// Connecting a UDP socket only looks up a route, and sends nothing. The address is one of those
/// that are kept for examples.
fn way_out() -> Option<IpAddr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect((Ipv4Addr::new(203, 0, 113, 1), 9)).ok()?;
    Some(socket.local_addr().ok()?.ip())
}
