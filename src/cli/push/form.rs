//! A push as `multipart/form-data`, streamed from the disk.

use std::io;

use bytes::Bytes;
use futures_util::{Stream, StreamExt, TryFutureExt, stream};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;
use tokio_util::io::ReaderStream;
use uuid::Uuid;

use super::changes::Changes;
use crate::client::{Folder, LocalFile};
use crate::model::THEME_FILE;

#[derive(Clone)]
enum Segment {
    Text(Bytes),
    File(LocalFile),
}

pub struct Form {
    boundary: String,
    segments: Vec<Segment>,
}

impl Form {
    /// The config always goes first. It also keeps the server from dropping a sole top folder.
    pub fn new(config: &Value, changes: &Changes, folder: &Folder) -> Self {
        let text = |text: String| Segment::Text(text.into());
        let mut form = Self { boundary: Uuid::new_v4().simple().to_string(), segments: vec![] };
        form.add_file(THEME_FILE, text(config.to_string()));
        for path in &changes.removed {
            form.add("name=\"remove\"", text(path.to_string()));
        }
        for (path, file) in changes.to_send().filter_map(|path| folder.files.get_key_value(path)) {
            form.add_file(path.as_str(), Segment::File(file.clone()));
        }
        form.segments.push(text(format!("--{}--\r\n", form.boundary)));
        form
    }

    pub fn content_type(&self) -> String {
        format!("multipart/form-data; boundary={}", self.boundary)
    }

    pub fn size(&self) -> u64 {
        let size = |segment: &Segment| match segment {
            Segment::Text(text) => text.len() as u64,
            Segment::File(file) => file.size,
        };
        self.segments.iter().map(size).sum()
    }

    /// Can be called again, to send the form again.
    pub fn stream(&self) -> impl Stream<Item = io::Result<Bytes>> + Send + use<> {
        stream::iter(self.segments.clone()).flat_map(|segment| match segment {
            Segment::Text(text) => stream::iter([Ok(text)]).left_stream(),
            Segment::File(file) => tokio::fs::File::open(file.location)
                .map_ok(|file| ReaderStream::with_capacity(file, 128 << 10))
                .try_flatten_stream()
                .right_stream(),
        })
    }

    /// Only `filename*` can carry every name unchanged.
    fn add_file(&mut self, path: &str, content: Segment) {
        let path = utf8_percent_encode(path, NON_ALPHANUMERIC);
        self.add(&format!("name=\"files\"; filename*=UTF-8''{path}"), content);
    }

    fn add(&mut self, disposition: &str, content: Segment) {
        let head =
            format!("--{}\r\nContent-Disposition: form-data; {disposition}\r\n\r\n", self.boundary);
        self.segments.extend([Segment::Text(head.into()), content, Segment::Text("\r\n".into())]);
    }
}
