//! A PostgreSQL server of a test's own, which takes only TLS, and a PgBouncer.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use sqlx::postgres::PgConnectOptions;

use crate::harness::{Database, eventually};
use crate::postgres::or_skip;

/// PostgreSQL will not run as root, so root runs it as this user.
const NOBODY: u32 = 65_534;

pub(super) fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// The folder that has this program: on the `PATH`, or where Debian keeps servers.
pub(super) fn folder_of(program: &str) -> Option<PathBuf> {
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let folders = std::env::split_paths(&std::env::var_os("PATH")?).collect::<Vec<_>>();
    let mut folders = folders
        .into_iter()
        .chain(versions.map(|version| version.path().join("bin")))
        .chain(["/usr/sbin".into()]);
    folders.find(|folder| folder.join(program).exists())
}

/// Makes `NAME.crt` and `NAME.key` in `folder`, for 127.0.0.1 and cards.example.
pub(super) fn make_certificate(folder: &Path, name: &str) {
    let request = format!(
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN={name} \
        -addext subjectAltName=IP:127.0.0.1,DNS:cards.example -addext basicConstraints=CA:FALSE \
        -keyout {name}.key -out {name}.crt"
    );
    succeed(Command::new("openssl").args(request.split(' ')).current_dir(folder));
}

#[track_caller]
fn succeed(command: &mut Command) {
    let output = command.stdin(Stdio::null()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

pub(super) struct Private {
    pub(super) database: Database,
    programs: PathBuf,
    is_root: bool,
}

impl Private {
    pub(super) fn new() -> Option<Private> {
        let is_wanted = std::env::var_os("CUTCARD_TEST_POSTGRES").is_some();
        let programs = folder_of("openssl").and(folder_of("initdb")).filter(|_| is_wanted);
        let programs = or_skip(programs, "CUTCARD_TEST_POSTGRES, PostgreSQL's initdb and openssl")?;
        let (place, port) = (Database::sqlite(), free_port());
        let folder = place.folder.path();
        make_certificate(folder, "server");
        let is_root = folder.metadata().unwrap().uid() == 0;
        for owned in [folder, &folder.join("server.key")].into_iter().filter(|_| is_root) {
            chown(owned, Some(NOBODY), None).unwrap();
        }
        let at = folder.display();
        let address = format!(
            "postgres://cutcard@127.0.0.1:{port}/postgres?sslmode=verify-full&sslrootcert={at}/server.crt"
        );
        let private = Private { database: place.at(address), programs, is_root };
        succeed(private.program("initdb").args([
            "--no-sync",
            "--auth=trust",
            "--username=cutcard",
            "--encoding=UTF8",
            "data",
        ]));
        let settings = format!(
            "port = {port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\nssl = on\n\
            ssl_cert_file = '{at}/server.crt'\nssl_key_file = '{at}/server.key'\n"
        );
        fs::write(folder.join("data/postgresql.auto.conf"), settings).unwrap();
        fs::write(folder.join("data/pg_hba.conf"), "hostssl all all 127.0.0.1/32 trust\n").unwrap();
        private.start();
        Some(private)
    }

    fn program(&self, name: &str) -> Command {
        let mut command = Command::new(self.programs.join(name));
        command.current_dir(self.database.folder.path()).env("PGDATA", "data");
        if self.is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    pub(super) fn start(&self) {
        succeed(self.program("pg_ctl").args(["start", "--wait", "--log=log"]));
    }

    /// Stops it as a crash would, so that it must recover from its log.
    pub(super) fn crash(&self) {
        // It may be down already.
        let _ = self.program("pg_ctl").args(["stop", "--wait", "--mode=immediate"]).output();
    }
}

impl Drop for Private {
    fn drop(&mut self) {
        self.crash();
    }
}

/// PgBouncer with nothing set but where it listens, where it leads and who may come in.
pub(super) struct Bouncer {
    pub(super) database: Database,
    process: Child,
}

impl Bouncer {
    pub(super) fn before(database: &Database) -> Option<Bouncer> {
        let mut command =
            Command::new(or_skip(folder_of("pgbouncer"), "PgBouncer")?.join("pgbouncer"));
        let (to, port) = (database.address.parse::<PgConnectOptions>().unwrap(), free_port());
        let (host, user, name) = (to.get_host(), to.get_username(), to.get_database().unwrap());
        let settings = format!(
            "[databases]\nhouse = host={host} port={} user={user} dbname={name}\n[pgbouncer]\n\
            listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n",
            to.get_port()
        );
        let folder = database.folder.path();
        fs::write(folder.join("pgbouncer.ini"), settings).unwrap();
        if folder.metadata().unwrap().uid() == 0 {
            chown(folder, Some(NOBODY), None).unwrap();
            command.uid(NOBODY).gid(NOBODY);
        }
        let process =
            command.args(["--quiet", "pgbouncer.ini"]).current_dir(folder).spawn().unwrap();
        let database = database.at(format!("postgres://{user}@127.0.0.1:{port}/house"));
        let bouncer = Bouncer { database, process };
        eventually(|| TcpStream::connect(("127.0.0.1", port)).ok());
        Some(bouncer)
    }
}

impl Drop for Bouncer {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
