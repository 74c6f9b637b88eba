//! Upload batches whose every byte follows from their mark.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::ledger::Mark;
use crate::support::client::{Client, Request};

pub type Files = Vec<(String, String)>;

/// A client always uploads the same paths. The last file has one of only two contents, so blobs
/// are shared between jobs.
pub fn files(client: usize, mark: Mark) -> Files {
    let file = |name, text: String| (format!("{client}-{name}.txt"), text);
    vec![
        file("mark", format!("{client} {mark}")),
        file("long", format!("{mark} ").repeat(4000)),
        file("shared", format!("{}", mark % 2)),
    ]
}

/// The client and the mark, from the content of a batch's first file.
pub fn read_label(text: &str) -> Option<(usize, Mark)> {
    let (client, mark) = text.split_once(' ')?;
    Some((client.parse().ok()?, mark.parse().ok()?))
}

pub fn upload(client: &Client, template: &str, query: &str, files: &Files) -> Request {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    // Without a time stamp, a retry has the same bytes.
    let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
    for (path, text) in files {
        archive.start_file(path, options).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    let bytes = archive.finish().unwrap().into_inner();
    client.post(format!("templates/{template}/uploads?{query}")).body("application/zip", bytes)
}
