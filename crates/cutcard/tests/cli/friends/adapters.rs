//! The choice of an address among a machine's adapters.

use cutcard_server::{Adapter, home_addresses, rank_adapters};

/// Each adapter is `name=address`, after `>` if it is the way out or `!` if it has no neighbours.
fn ranked(adapters: &[&str]) -> Vec<String> {
    let read = |text: &&str| {
        let (name, address) = text.trim_start_matches(['>', '!']).split_once('=').unwrap();
        Adapter {
            name: name.to_owned(),
            address: address.parse().unwrap(),
            has_neighbours: !text.starts_with('!'),
            is_way_out: text.starts_with('>'),
        }
    };
    rank_adapters(adapters.iter().map(read).collect()).iter().map(ToString::to_string).collect()
}

#[test]
fn containers_vpns_and_dead_adapters_are_passed_over() {
    let linux = ["docker0=172.17.0.1", "virbr0=192.168.122.1", ">wg0=10.8.0.2", "wlan0=10.0.0.7"];
    assert_eq!(ranked(&linux), ["10.0.0.7"]);
    let mac = ["bridge100=192.168.64.1", ">utun4=10.5.0.2", "!en5=192.168.0.9", "en0=172.20.10.2"];
    assert_eq!(ranked(&mac), ["172.20.10.2"]);
    let windows = ["vEthernet (WSL)=172.28.0.1", ">Office VPN=10.1.2.3", "Wi-Fi=192.168.1.20"];
    assert_eq!(ranked(&windows), ["192.168.1.20"]);
}

#[test]
fn the_way_out_comes_first_and_a_network_of_the_machines_own_last() {
    assert_eq!(ranked(&["eth0=192.168.0.5", ">wlan0=10.0.0.7"]), ["10.0.0.7", "192.168.0.5"]);
    assert_eq!(ranked(&[">vEthernet (External)=192.168.1.20"]), ["192.168.1.20"]);
    assert_eq!(
        ranked(&["Ethernet 2=192.168.56.1", "a=172.16.0.4", "b=10.0.0.7", "c=192.168.1.20"]),
        ["192.168.1.20", "10.0.0.7", "172.16.0.4", "192.168.56.1"]
    );
}

#[test]
fn only_a_private_address_is_at_home() {
    let none = ["lo=127.0.0.1", "en1=169.254.3.4", "mesh=100.101.2.3", ">eth0=198.51.100.7"];
    assert_eq!(ranked(&none), [""; 0]);
}

#[test]
fn an_address_that_was_given_is_the_one_that_is_shared() {
    let given = "198.51.100.7".parse().unwrap();
    assert_eq!(home_addresses(given), [given]);
    assert!(home_addresses("::1".parse().unwrap()).is_empty());
}
