//! An asset folder whose mount can be lost. For a bucket that fails, put a `Proxy` or a `Gate`
//! before `S3`.

use std::fs;
use std::path::PathBuf;

use super::process::Folder;

pub struct Mount(Folder);

impl Mount {
    pub fn create() -> Self {
        let mount = Self(Folder::create());
        fs::create_dir(mount.path()).unwrap();
        mount
    }

    pub fn path(&self) -> PathBuf {
        self.0.join("assets")
    }

    /// For `storage_url`.
    pub fn url(&self) -> String {
        format!("file://{}", self.path().display())
    }

    /// Leaves an empty folder in its place.
    pub fn lose(&self) {
        fs::rename(self.path(), self.0.join("unmounted")).unwrap();
        fs::create_dir_all(self.path()).unwrap();
    }

    /// Hides whatever was written to the empty folder meanwhile.
    pub fn restore(&self) {
        while let Err(error) = fs::rename(self.0.join("unmounted"), self.path()) {
            assert_eq!(error.kind(), std::io::ErrorKind::DirectoryNotEmpty);
            fs::rename(self.path(), self.0.join(&uuid::Uuid::new_v4().to_string())).unwrap();
        }
    }
}
