//! Some of a folder's files as `multipart/form-data`, streamed from the disk.

use std::io;

use bytes::Bytes;
use futures_util::{Stream, StreamExt, TryFutureExt, stream};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;
use tokio_util::io::ReaderStream;
use uuid::Uuid;

use super::folder::Folder;
use crate::model::{AssetPath, THEME_FILE};
use crate::uploads::LocalFile;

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
    pub fn new<'a>(
        config: &Value,
        removed: &[AssetPath],
        sent: impl Iterator<Item = &'a AssetPath>,
        folder: &Folder,
    ) -> Self {
        let mut form = Self { boundary: Uuid::new_v4().simple().to_string(), segments: vec![] };
        form.add_text(THEME_FILE, config.to_string());
        for path in removed {
            form.add("name=\"remove\"", Segment::Text(path.to_string().into()));
        }
        for (path, file) in sent.filter_map(|path| folder.files.get_key_value(path)) {
            form.add_file(path.as_str(), Segment::File(file.clone()));
        }
        form
    }

    pub fn add_text(&mut self, path: &str, text: String) {
        self.add_file(path, Segment::Text(text.into()));
    }

    pub fn content_type(&self) -> String {
        format!("multipart/form-data; boundary={}", self.boundary)
    }

    pub fn size(&self) -> u64 {
        let size = |segment: &Segment| match segment {
            Segment::Text(text) => text.len() as u64,
            Segment::File(file) => file.size,
        };
        self.segments.iter().chain([&self.end()]).map(size).sum()
    }

    /// Can be called again, to send the form again.
    pub fn stream(&self) -> impl Stream<Item = io::Result<Bytes>> + Send + use<> {
        let segments = self.segments.clone().into_iter().chain([self.end()]);
        stream::iter(segments).flat_map(|segment| match segment {
            Segment::Text(text) => stream::iter([Ok(text)]).left_stream(),
            Segment::File(file) => tokio::fs::File::open(file.location)
                .map_ok(|file| ReaderStream::with_capacity(file, 128 << 10))
                .try_flatten_stream()
                .right_stream(),
        })
    }

    fn end(&self) -> Segment {
        Segment::Text(format!("--{}--\r\n", self.boundary).into())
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
