//! Child processes and folders that cannot outlive the test process, however it ends.

use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};

use libc::c_int;

use super::eventually;

const INSTALL_HINT: &str = "scripts/test installs what the tests need";

pub struct Process {
    child: Child,
    log: PathBuf,
    kill_signal: c_int,
    undertaker: Undertaker,
}

impl Process {
    /// Starts `command`, and appends its output to `log`.
    pub fn spawn(command: &mut Command, log: &Path) -> Self {
        Self::spawn_killed_by(libc::SIGKILL, command, log)
    }

    /// For a server that needs another signal than SIGKILL to take its own children with it.
    pub fn spawn_killed_by(kill_signal: c_int, command: &mut Command, log: &Path) -> Self {
        let output = File::options().create(true).append(true).open(log).unwrap();
        command.stdin(Stdio::null()).stdout(output.try_clone().unwrap()).stderr(output);
        let child = command.spawn().unwrap_or_else(|error| {
            panic!("cannot start {:?}: {error}; {INSTALL_HINT}", command.get_program())
        });
        let undertaker =
            Undertaker::hire(&format!("kill -{kill_signal} $0"), child.id().to_string());
        Self { child, log: log.to_owned(), kill_signal, undertaker }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.log).unwrap_or_default()).into_owned()
    }

    /// Waits until `ready` holds. Fails with the log if the process ends first.
    pub async fn wait_until(&mut self, what: &str, mut ready: impl AsyncFnMut() -> bool) {
        eventually(what, async || {
            if let Some(status) = self.status() {
                panic!("waiting until {what}, but it ended with {status}:\n{}", self.log());
            }
            ready().await
        })
        .await;
    }

    /// `None` while it runs.
    pub fn status(&mut self) -> Option<ExitStatus> {
        let status = self.child.try_wait().unwrap();
        if status.is_some() {
            self.undertaker.dismiss();
        }
        status
    }

    #[allow(unsafe_code)]
    pub fn signal(&mut self, signal: c_int) {
        if self.status().is_none() {
            // SAFETY: `kill` touches no memory, and the id of a child is ours until it is reaped.
            unsafe { libc::kill(self.child.id() as libc::pid_t, signal) };
        }
    }

    pub fn freeze(&mut self) {
        self.signal(libc::SIGSTOP);
    }

    pub fn thaw(&mut self) {
        self.signal(libc::SIGCONT);
    }

    /// Sends `signal`, and waits for the process to end.
    pub async fn stop(&mut self, signal: c_int) -> ExitStatus {
        self.signal(signal);
        eventually("the process ends", async || self.status().is_some()).await;
        self.child.wait().unwrap()
    }

    pub fn kill(&mut self) {
        self.signal(self.kill_signal);
        self.undertaker.dismiss();
        self.child.wait().unwrap();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Runs `command` to its end, and fails with its output unless it succeeds.
pub async fn run(mut command: Command) {
    let program = command.get_program().to_owned();
    let output = tokio::task::spawn_blocking(move || command.output()).await.unwrap();
    let output =
        output.unwrap_or_else(|error| panic!("cannot run {program:?}: {error}; {INSTALL_HINT}"));
    let printed = [output.stdout, output.stderr].concat();
    assert!(output.status.success(), "{program:?} failed:\n{}", String::from_utf8_lossy(&printed));
}

pub async fn copy_folder(from: impl AsRef<Path>, to: impl AsRef<Path>) {
    let mut copy = Command::new("cp");
    copy.arg("-R").args([from.as_ref(), to.as_ref()]);
    run(copy).await;
}

/// A temporary folder. Unlike a bare `TempDir`, it is removed even if it lives in a static.
pub struct Folder {
    folder: tempfile::TempDir,
    _undertaker: Undertaker,
}

impl Folder {
    pub fn create() -> Self {
        let folder = tempfile::Builder::new().prefix("themekeep-test-").tempdir().unwrap();
        // The pause lets the servers in it die first.
        let undertaker = Undertaker::hire(r#"sleep 1; rm -rf -- "$0""#, folder.path());
        Self { folder, _undertaker: undertaker }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }
}

/// A shell that waits on a pipe from this process, and cleans up if the pipe closes.
struct Undertaker(Child);

impl Undertaker {
    fn hire(script: &str, argument: impl AsRef<std::ffi::OsStr>) -> Self {
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!("read -r line; {script}")).arg(argument);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // In a group of its own, it survives the Ctrl-C that ends the tests.
        Self(shell.process_group(0).spawn().unwrap())
    }

    fn dismiss(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Drop for Undertaker {
    fn drop(&mut self) {
        self.dismiss();
    }
}
