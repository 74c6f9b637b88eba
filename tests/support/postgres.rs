//! A PostgreSQL server in a temporary folder.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};

use sea_orm::sqlx::{self, AssertSqlSafe, Connection, PgConnection};
use tokio::sync::OnceCell;

use super::port::Port;
use super::process::{self, Folder, Process};

/// PostgreSQL's "immediate shutdown": a crash, but one that leaves no children or shared memory.
const CRASH: libc::c_int = libc::SIGQUIT;

/// The URL of a new, empty database, on a server that all tests in this process share.
pub async fn fresh_database() -> String {
    static SHARED: OnceCell<Postgres> = OnceCell::const_new();
    let options = &["fsync=off", "full_page_writes=off"];
    SHARED.get_or_init(|| Postgres::start_with(options)).await.create_database().await
}

pub struct Postgres {
    process: Process,
    options: &'static [&'static str],
    databases: AtomicUsize,
    pub port: Port,
    folder: Folder,
}

impl Postgres {
    /// A server of the test's own, with PostgreSQL's default durability.
    pub async fn start() -> Self {
        Self::start_with(&[]).await
    }

    async fn start_with(options: &'static [&'static str]) -> Self {
        let (folder, port) = (Folder::create(), Port::reserve());
        let mut initdb = command("initdb", &folder);
        initdb.args(["--username=themekeep", "--auth=trust", "--encoding=UTF8"]);
        initdb.args(["--no-locale", "--no-sync"]);
        process::run(initdb).await;
        let process = launch(&folder, &port, options).await;
        Self { process, options, databases: AtomicUsize::new(0), port, folder }
    }

    /// The URL of a database that is there from the start.
    pub fn url(&self) -> String {
        url(self.port.number, "postgres")
    }

    pub async fn create_database(&self) -> String {
        let name = format!("test_{}", self.databases.fetch_add(1, Ordering::Relaxed));
        let mut connection = PgConnection::connect(&self.url()).await.unwrap();
        let create = AssertSqlSafe(format!("CREATE DATABASE {name}"));
        sqlx::raw_sql(create).execute(&mut connection).await.unwrap();
        connection.close().await.unwrap();
        url(self.port.number, &name)
    }

    /// Puts a file that only the server can read into its data directory.
    pub fn put_file(&self, name: &str, bytes: &[u8]) {
        let (path, owner) =
            (self.folder.join("data").join(name), fs::metadata(self.folder.path()).unwrap());
        fs::write(&path, bytes).unwrap();
        fs::set_permissions(&path, PermissionsExt::from_mode(0o600)).unwrap();
        chown(&path, Some(owner.uid()), Some(owner.gid())).unwrap();
    }

    /// Shuts down as for an upgrade: transactions are rolled back and clients told why.
    pub async fn stop(&mut self) {
        self.process.stop(libc::SIGINT).await;
    }

    /// Dies without a checkpoint, so that the next start has to recover.
    pub async fn crash(&mut self) {
        self.process.stop(CRASH).await;
    }

    /// Keeps a copy of the data for `go_back`. The server must be stopped.
    pub async fn copy_data(&self) {
        self.copy_folder("data", "copy").await;
    }

    async fn copy_folder(&self, from: &str, to: &str) {
        let _ = fs::remove_dir_all(self.folder.join(to));
        let mut copy = Command::new("cp");
        copy.args(["-Rp", from, to]).current_dir(self.folder.path());
        process::run(copy).await;
    }

    /// Starts on the copy, as when a replica that lagged takes over. The server must be stopped.
    pub async fn go_back(&mut self) {
        self.copy_folder("copy", "data").await;
        self.restart().await;
    }

    /// Starts again on the same port and data, after stopping if it still runs.
    pub async fn restart(&mut self) {
        self.stop().await;
        self.process = launch(&self.folder, &self.port, self.options).await;
    }
}

pub fn url(port: u16, database: &str) -> String {
    format!("postgres://themekeep@127.0.0.1:{port}/{database}")
}

async fn launch(folder: &Folder, port: &Port, options: &[&str]) -> Process {
    let mut server = command("postgres", folder);
    server.args(["-h", "127.0.0.1", "-p", &port.to_string(), "-k", "", "-N", "400"]);
    server.args(options.iter().flat_map(|option| ["-c", option]));
    let mut process = Process::spawn_killed_by(CRASH, &mut server, &folder.join("log"));
    let url = url(port.number, "postgres");
    let answers = async || PgConnection::connect(&url).await.is_ok();
    process.wait_until("PostgreSQL answers", answers).await;
    process
}

fn command(program: &str, folder: &Folder) -> Command {
    let mut command = Command::new(find(program));
    run_unprivileged(command.arg("-D").arg(folder.join("data")), folder);
    command
}

/// Has `command` run in `folder` and own it. PostgreSQL and PgBouncer refuse to run as root.
pub fn run_unprivileged(command: &mut Command, folder: &Folder) {
    let (user, group) = (id_of_nobody("-u"), id_of_nobody("-g"));
    if [0, user].contains(&fs::metadata(folder.path()).unwrap().uid()) {
        chown(folder.path(), Some(user), Some(group)).unwrap();
        command.uid(user).gid(group);
    }
    command.current_dir(folder.path());
}

/// Debian keeps the server's programs off the PATH.
fn find(program: &str) -> PathBuf {
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let candidates = versions.map(|version| version.path().join("bin").join(program));
    candidates.filter(|path| path.exists()).max().unwrap_or_else(|| program.into())
}

fn id_of_nobody(flag: &str) -> u32 {
    let output = Command::new("id").args([flag, "nobody"]).output().unwrap();
    String::from_utf8(output.stdout).unwrap().trim().parse().unwrap()
}
