//! A real PostgreSQL in a folder of its own, on loopback.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// PostgreSQL does not run as root, so it then runs as `nobody`.
const NOBODY: u32 = 65_534;

/// Dropping it stops it.
pub(crate) struct Postgres {
    folder: TempDir,
    port: u16,
}

/// Debian keeps the server's programs off the path.
fn program(name: &str) -> PathBuf {
    let versions = std::fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    versions
        .map(|version| version.path().join("bin").join(name))
        .filter(|path| path.exists())
        .max()
        .unwrap_or(name.into())
}

impl Postgres {
    pub(crate) fn new() -> Self {
        let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let postgres = Self { folder: TempDir::new().unwrap(), port };
        std::fs::set_permissions(postgres.folder.path(), Permissions::from_mode(0o777)).unwrap();
        assert!(postgres.run(
            "initdb",
            &["--username=test", "--auth=trust", "--no-sync", "--encoding=UTF8", "--locale=C"]
        ));
        postgres.start();
        postgres
    }

    pub(crate) fn url(&self) -> String {
        format!("postgres://test:hush@127.0.0.1:{}/postgres", self.port)
    }

    /// Runs a script of `pg_dump`'s.
    pub(crate) fn restore(&self, dump: &str) {
        std::fs::write(self.folder.path().join("dump"), dump).unwrap();
        assert!(self.run("psql", &["--set=ON_ERROR_STOP=1", "--file=dump", &self.url()]));
    }

    pub(crate) fn start(&self) {
        let options = format!("-p {} -h 127.0.0.1 -k ''", self.port);
        assert!(self.run("pg_ctl", &["start", "--wait", "--log=log", "-o", &options]));
    }

    /// Ends it as a crash would, with no checkpoint.
    pub(crate) fn crash(&self) {
        self.run("pg_ctl", &["stop", "--wait", "--mode=immediate"]);
    }

    fn run(&self, name: &str, arguments: &[&str]) -> bool {
        let mut command = Command::new(program(name));
        command.args(arguments).env("PGDATA", "data").current_dir(&self.folder).stdout(Stdio::null());
        if rustix::process::geteuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command.status().expect("tests/run installs PostgreSQL").success()
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.crash();
    }
}
