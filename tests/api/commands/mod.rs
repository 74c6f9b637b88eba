//! `themekeep check`, `publish` and `list`, and the exit codes that a CI job branches on.

mod check;
mod exits;
mod list;
mod publish;

use serde_json::Value;

use crate::support::batch::Files;
use crate::support::client::Client;
use crate::support::node::Setup;

/// A machine with `caller`'s token, and no server of its own.
fn machine(caller: &Client) -> Setup {
    Setup::new(&[("url", &caller.url), ("token", caller.token.as_ref().unwrap())])
}

impl Setup {
    fn write_folder(&self, name: &str, files: &Files) {
        for (path, bytes) in files {
            let file = self.folder.join(name).join(path);
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, bytes).unwrap();
        }
    }

    /// All that the command printed. It must exit with `code`.
    async fn exits(&self, code: i32, words: &str) -> String {
        let output = self.run(&Vec::from_iter(words.split(' '))).await;
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(code), "{words}: {printed}");
        printed
    }

    /// The one object that `--json` prints.
    async fn reports(&self, code: i32, words: &str) -> Value {
        let output = self.run(&Vec::from_iter(words.split(' ').chain(["--json"]))).await;
        assert_eq!(output.status.code(), Some(code), "{words}: {output:?}");
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(report["error"].is_null(), code == 0, "{words}: {report}");
        report
    }
}
