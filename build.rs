//! Builds the admin UI into `$OUT_DIR/ui`, from where the binary embeds it.
//!
//! The work is done on a copy, since a build script must not change the source tree.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs, io};

/// What `vite build` reads, under `web/`. Watching the folder itself would watch `node_modules`.
const INPUTS: &[&str] = &[
    "index.html",
    "package-lock.json",
    "package.json",
    "public",
    "src",
    "tsconfig.json",
    "vite.config.ts",
];

const NODE_HELP: &str = "The admin UI is built with Node.js 20.19 or later, and npm. Either
  - install them from https://nodejs.org or with your package manager, or
  - set THEMEKEEP_UI_DIST to a folder made by `npm run build` in web/, or
  - build the API alone, with `--no-default-features`.";

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_UI").is_none() {
        return ExitCode::SUCCESS;
    }
    match provide_ui() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn provide_ui() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    println!("cargo::rerun-if-env-changed=THEMEKEEP_UI_DIST");
    let built = match env::var_os("THEMEKEEP_UI_DIST").filter(|folder| !folder.is_empty()) {
        Some(folder) => prebuilt(folder.into())?,
        None => build_in(&out.join("web"))?,
    };
    replace(&built, &out.join("ui"))
}

fn prebuilt(folder: PathBuf) -> io::Result<PathBuf> {
    println!("cargo::rerun-if-changed={}", folder.display());
    if !folder.join("index.html").is_file() {
        let message =
            format!("THEMEKEEP_UI_DIST is {}, which has no index.html.", folder.display());
        return Err(io::Error::other(message));
    }
    Ok(folder)
}

/// Returns the folder of built files.
fn build_in(copy: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(copy)?;
    for input in INPUTS {
        println!("cargo::rerun-if-changed=web/{input}");
        replace(&Path::new("web").join(input), &copy.join(input))?;
    }

    // Written last, so that an interrupted install is done again.
    let installed = copy.join("node_modules/.installed-lock.json");
    let lock = fs::read(copy.join("package-lock.json"))?;
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        npm(copy, &["ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"])?;
        fs::write(installed, lock)?;
    }
    npm(copy, &["run", "build"])?;
    Ok(copy.join("dist"))
}

fn npm(folder: &Path, arguments: &[&str]) -> io::Result<()> {
    let status = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
        .args(arguments)
        .current_dir(folder)
        .env("NODE_ENV", "production")
        // Cargo reads a build script's standard output as instructions.
        .stdout(io::stderr())
        .status();
    let failure = match status {
        Ok(status) if status.success() => return Ok(()),
        Ok(status) => format!("`npm {}` failed ({status}).", arguments.join(" ")),
        Err(error) => format!("npm cannot be run: {error}."),
    };
    Err(io::Error::other(format!("{failure}\n\n{NODE_HELP}")))
}

/// Makes `to` a copy of the file or folder `from`, with nothing left from an earlier build.
fn replace(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        return fs::copy(from, to).map(drop);
    }
    if to.exists() {
        fs::remove_dir_all(to)?;
    }
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        replace(&from.join(&name), &to.join(&name))?;
    }
    Ok(())
}
