//! One real Themekeep server: the binary under test, or the one that `THEMEKEEP_BIN` names.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use super::client::Client;
use super::port::Port;
use super::process::{Folder, Process};

pub struct Node {
    pub process: Process,
    pub setup: Setup,
}

/// A node's port, folder and settings, which outlast its process.
pub struct Setup {
    pub port: Port,
    pub folder: Folder,
    variables: Vec<(String, String)>,
}

fn variable((name, value): &(&str, &str)) -> (String, String) {
    match name.starts_with(char::is_uppercase) {
        true => (name.to_string(), value.to_string()),
        false => (format!("THEMEKEEP_{}", name.to_uppercase()), value.to_string()),
    }
}

impl Setup {
    /// A setting's name is in lower case. A name in upper case is an environment variable as it is.
    pub fn new(settings: &[(&str, &str)]) -> Self {
        let (port, folder) = (Port::reserve(), Folder::create());
        let listen = port.address().to_string();
        let variables =
            [("listen", listen.as_str())].iter().chain(settings).map(variable).collect();
        Self { port, folder, variables }
    }

    /// For the next start.
    pub fn set(&mut self, name: &str, value: &str) {
        self.variables.push(variable(&(name, value)));
    }

    /// The binary, in this node's folder, with this node's settings and no others.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let binary =
            std::env::var_os("THEMEKEEP_BIN").map(|path| std::path::absolute(path).unwrap());
        let mut command = Command::new(binary.unwrap_or(env!("CARGO_BIN_EXE_themekeep").into()));
        command
            .args(arguments)
            .current_dir(self.folder.path())
            .env_clear()
            .envs(self.variables.clone());
        command
    }

    /// Runs a command to its end.
    pub async fn run(&self, arguments: &[&str]) -> Output {
        self.run_with_input(arguments, "").await
    }

    pub async fn run_with_input(&self, arguments: &[&str], input: &str) -> Output {
        let mut command = self.command(arguments);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = tokio::task::spawn_blocking(|| child.wait_with_output());
        super::in_time("the command ends", output).await.unwrap().unwrap()
    }

    /// The standard output of a command that must succeed.
    pub async fn stdout_of(&self, arguments: &[&str]) -> String {
        let output = self.run(arguments).await;
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        assert!(output.status.success(), "{arguments:?} failed:\n{stdout}{stderr}");
        stdout
    }

    /// All that a command printed before it failed, as it must.
    pub async fn failure_of(&self, arguments: &[&str]) -> String {
        let output = self.run(arguments).await;
        assert!(!output.status.success(), "{arguments:?} succeeded");
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }

    pub async fn token(&self, name: &str, role: &str) -> String {
        self.stdout_of(&["token", "create", name, "--role", role]).await.trim_end().to_owned()
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.port.address())
    }

    pub async fn start(self) -> Node {
        Node { process: self.serve().await, setup: self }
    }

    /// Under limits such as `-n 1024`, as the shell's `ulimit` takes them.
    pub async fn start_under(self, limits: &str) -> Node {
        let (binary, mut shell) = (self.command(&[]), Command::new("/bin/sh"));
        shell
            .args(["-c", &format!("ulimit {limits} && exec \"$0\" serve")])
            .arg(binary.get_program());
        shell.current_dir(self.folder.path()).env_clear().envs(self.variables.clone());
        Node { process: self.serve_by(shell).await, setup: self }
    }

    async fn serve(&self) -> Process {
        self.serve_by(self.command(&["serve"])).await
    }

    async fn serve_by(&self, mut command: Command) -> Process {
        let mut process = Process::spawn(&mut command, &self.folder.join("log"));
        let anonymous = Client::new(self.url(), None);
        process
            .wait_until("the node serves", async || {
                anonymous.get("/healthz").try_send().await.is_ok()
            })
            .await;
        process
    }
}

impl Node {
    pub async fn start(settings: &[(&str, &str)]) -> Self {
        Setup::new(settings).start().await
    }

    /// Kills the process if it still runs, and starts another on the same port and data.
    pub async fn restart(&mut self) {
        self.process.kill();
        self.process = self.setup.serve().await;
    }

    /// A client with a new token.
    pub async fn client(&self, name: &str, role: &str) -> Client {
        Client::new(self.url(), Some(self.token(name, role).await))
    }

    /// The most memory that the process has had at once.
    pub fn peak_mib(&self) -> u64 {
        self.counter("status", "VmHWM:") / 1024
    }

    /// The processor time that the process has used.
    pub fn cpu_ticks(&self) -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.process.id())).unwrap();
        let fields = stat.rsplit_once(") ").unwrap().1.split(' ');
        fields.skip(11).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    /// A number from one of Linux's files about the process.
    pub fn counter(&self, file: &str, name: &str) -> u64 {
        let text = std::fs::read_to_string(format!("/proc/{}/{file}", self.process.id())).unwrap();
        let line = text.lines().find_map(|line| line.strip_prefix(name)).unwrap();
        line.split_whitespace().next().unwrap().parse().unwrap()
    }

    pub fn anonymous(&self) -> Client {
        Client::new(self.url(), None)
    }
}

impl std::ops::Deref for Node {
    type Target = Setup;

    fn deref(&self) -> &Setup {
        &self.setup
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let log = self.process.log();
            let lines: Vec<&str> = log.lines().collect();
            eprintln!(
                "the node on port {} logged:\n{}",
                self.port,
                lines[lines.len().saturating_sub(40)..].join("\n")
            );
        }
    }
}
