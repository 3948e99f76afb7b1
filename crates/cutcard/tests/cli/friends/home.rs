//! `--share` for real, in a network namespace that nothing else can reach.

use std::process::Command;

use serde_json::Value;

use super::Host;
use crate::postgres::or_skip;

const LAPTOP: &str = "adapter docker0 172.17.0.1/16; adapter eth0 192.168.7.5/24; \
                      adapter wlan0 10.0.0.20/24; ip route add default via 10.0.0.1";
const HOME: &str = "http://10.0.0.20:2121";
const LOCAL: &str = "http://127.0.0.1:2121";

/// The binary on a machine with these adapters, unless no such machine can be made.
fn on_machine(adapters: &str) -> Option<Command> {
    let script = format!(
        "PATH=$PATH:/usr/sbin:/sbin; ip link set lo up
         adapter() {{
           ip link add $1 type veth peer name far-$1; ip address add $2 dev $1
           ip link set $1 up; ip link set far-$1 up
           until ip link show $1 | grep -q 'state UP'; do sleep 0.1; done
         }}
         {adapters}; exec \"$@\""
    );
    let running = |program: &[&str]| {
        let mut command = Command::new("unshare");
        command.args(["--map-root-user", "--net", "sh", "-ec", &script, "sh"]).args(program);
        command
    };
    let works = running(&["curl", "--version"]).output().is_ok_and(|ran| ran.status.success());
    or_skip(
        works.then(|| running(&[env!("CARGO_BIN_EXE_cutcard")])),
        "a network namespace and curl",
    )
}

/// The JSON at a URL, asked for from inside the host's namespace.
fn get(host: &Host, url: &str, headers: &[&str]) -> Value {
    let mut curl = Command::new("nsenter");
    curl.args(["--user", "--net", "--preserve-credentials", "--target"]);
    curl.arg(host.process.id().to_string()).args(["curl", "--silent", "--noproxy", "*", url]);
    curl.args(headers.iter().flat_map(|header| ["--header", header]));
    serde_json::from_slice(&curl.output().unwrap().stdout).unwrap()
}

fn link(host: &Host, site: &str, headers: &[&str]) -> Value {
    get(host, &format!("{site}/api/v1/invite?table=2"), headers)["link"].clone()
}

#[test]
fn share_shows_the_home_address_and_gives_friends_nothing_of_the_pit_bosss() {
    let Some(command) = on_machine(LAPTOP) else { return };
    let host = Host::start(command, &["--share"], "If that fails");
    let printed = &host.printed;
    assert!(printed.starts_with(&format!("cutcard is open at {LOCAL}\r")), "{printed}");
    let ways = format!("join at {HOME}\r\nIf that fails, try http://192.168.7.5:2121\r\n");
    assert!(printed.ends_with(&ways), "{printed}");
    assert!(printed.contains("cutcard pit-link") && !printed.contains("#code="), "{printed}");

    assert_eq!(link(&host, LOCAL, &[]), format!("{HOME}/table/2"));
    for route in ["/metrics", "/api/v1/pit/records"] {
        let refusal = get(&host, &format!("{HOME}{route}"), &["Host: localhost"]);
        assert_eq!(refusal["error"], "unauthorised", "{route}");
    }
    assert!(host.scanned(true).is_none_or(|read| read == HOME));
}

#[test]
fn only_the_hosts_own_pages_learn_the_home_address() {
    let Some(command) = on_machine(LAPTOP) else { return };
    let flags = ["serve", "--listen", "0.0.0.0:2121", "--allow-origin", "https://games.example"];
    let host = Host::start(command, &flags, "Friends on your network");
    assert_eq!(link(&host, LOCAL, &[]), format!("{HOME}/table/2"));
    for stranger in ["X-Forwarded-For: 198.51.100.7", "Origin: https://games.example"] {
        assert_eq!(link(&host, LOCAL, &[stranger]), format!("{LOCAL}/table/2"));
    }
    assert_eq!(link(&host, LOCAL, &["Host: 198.51.100.7:80"]), "http://198.51.100.7/table/2");
    assert_eq!(link(&host, HOME, &["Host: localhost"]), "http://localhost/table/2");

    let flags = ["--share", "--public-url", "https://cards.example"];
    let host = Host::start(on_machine(LAPTOP).unwrap(), &flags, "Friends on your network");
    assert_eq!(link(&host, LOCAL, &[]), "https://cards.example/table/2");
}

#[test]
fn a_machine_on_no_home_network_says_so() {
    let rented = "adapter docker0 172.17.0.1/16; adapter eth0 198.51.100.7/24";
    let Some(mut command) = on_machine(rented) else { return };
    let folder = tempfile::tempdir().unwrap();
    command.args(["--share", "--no-open", "--db"]).arg(folder.path().join("house.db"));
    let said = crate::support::complaint(&mut command.into(), 1);
    assert!(said.contains("on no home network"), "{said}");

    let flags = ["--listen", "0.0.0.0:2121"];
    let host = Host::start(on_machine(rented).unwrap(), &flags, "To be the pit boss");
    assert_eq!(get(&host, &format!("{LOCAL}/api/v1/invite"), &[])["reach"], "no_network");
}
