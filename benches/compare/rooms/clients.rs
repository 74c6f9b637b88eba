//! Clients that make, edit and fetch rooms. Each has its own rooms, and knows their last answers.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::Deserialize;

use crate::load::{Script, json_request};
use crate::support::client::Client;

pub const CLIENTS: usize = 500;

#[derive(Clone)]
pub enum Task {
    /// Makes rooms until there are this many in all, and counts down each one that it makes.
    Fill(usize, Arc<AtomicUsize>),
    Edit,
    /// Among this many rooms in all.
    Look(usize),
}

pub struct Host {
    pub task: Task,
    number: usize,
    token: Arc<str>,
    theme: Arc<str>,
    rooms: Vec<Known>,
    /// The room that is being written, and its new accent.
    writing: Option<(usize, u32)>,
}

struct Known {
    revision: i64,
    accent: u32,
    look: Box<str>,
}

/// As long as a UUID.
pub fn room_id(number: usize) -> String {
    format!("room-{number:031}")
}

pub fn accent_patch(theme: Option<&str>, accent: u32) -> String {
    let theme = theme.map(|id| format!(r#""theme":"{id}","#)).unwrap_or_default();
    format!(r##"{{{theme}"overrides":{{"colors":{{"accent":"#{accent:06X}"}}}}}}"##)
}

impl Host {
    pub fn all(app: &Client, theme: &str) -> Vec<Self> {
        let (token, theme): (Arc<str>, Arc<str>) =
            (app.token.as_deref().unwrap().into(), theme.into());
        let host = |number| {
            let (token, theme) = (token.clone(), theme.clone());
            Self { task: Task::Edit, number, token, theme, rooms: Vec::new(), writing: None }
        };
        (0..CLIENTS).map(host).collect()
    }

    fn id(&self, index: usize) -> String {
        room_id(index * CLIENTS + self.number)
    }

    fn write(&mut self, index: usize) -> String {
        let (known, accent) = (self.rooms.get(index), rand::random_range(0..1 << 24));
        self.writing = Some((index, accent));
        let path = format!("rooms/{}?base={}", self.id(index), known.map_or(0, |it| it.revision));
        let theme = known.is_none().then_some(&*self.theme);
        json_request("PATCH", &path, &self.token, &accent_patch(theme, accent))
    }

    /// Its most edited room is as it was last answered, and so is that room's look.
    pub async fn check(&self, app: &Client) {
        let (index, known) =
            self.rooms.iter().enumerate().max_by_key(|(_, known)| known.revision).unwrap();
        let room = app.get(format!("rooms/{}", self.id(index))).await.ok();
        let look = app.get(format!("/looks/{}", known.look)).await.ok();
        assert_eq!(room["revision"], known.revision);
        for config in [&room["overrides"], &look["config"]] {
            assert_eq!(config["colors"]["accent"], format!("#{:06X}", known.accent));
        }
    }
}

impl Script for Host {
    fn request(&mut self) -> String {
        let get =
            |path| format!("GET {path} HTTP/1.1\r\nHost: bench\r\nAccept-Encoding: gzip\r\n\r\n");
        match self.task {
            Task::Fill(all, _) if self.rooms.len() < all / CLIENTS => self.write(self.rooms.len()),
            Task::Fill(..) => get("/healthz".to_owned()),
            Task::Edit => self.write(rand::random_range(0..self.rooms.len())),
            Task::Look(all) => {
                get(format!("/looks/{}", self.rooms[rand::random_range(0..all / CLIENTS)].look))
            }
        }
    }

    fn answered(&mut self, body: &[u8]) {
        #[derive(Deserialize)]
        struct Answer<'a> {
            revision: i64,
            url: &'a str,
        }
        let Some((index, accent)) = self.writing.take() else { return };
        let Answer { revision, url } = serde_json::from_slice(body).unwrap();
        let known = Known { revision, accent, look: url.rsplit('/').next().unwrap().into() };
        match &self.task {
            Task::Fill(_, left) => {
                self.rooms.push(known);
                left.fetch_sub(1, Ordering::Relaxed);
            }
            _ => self.rooms[index] = known,
        }
    }
}
