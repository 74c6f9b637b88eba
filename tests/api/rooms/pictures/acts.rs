//! What hosts do with pictures.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use serde_json::{Value, json};

use crate::rooms::rig::{theme, with_token};
use crate::support::client::{Client, Request};

/// A PNG whose pixels differ for each `shade`.
pub fn sized(width: u32, height: u32, shade: u8) -> Vec<u8> {
    as_png(&RgbImage::from_pixel(width, height, Rgb([shade, 90, 200])))
}

/// A PNG that changes with each lossy encoding.
pub fn noisy(width: u32, height: u32) -> Vec<u8> {
    as_png(&RgbImage::from_fn(width, height, |x, y| Rgb([x * y, x * 7, x ^ y].map(|it| it as u8))))
}

fn as_png(image: &RgbImage) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

pub fn plain(shade: u8) -> Vec<u8> {
    sized(4, 4, shade)
}

/// A picture that a room has as its wallpaper.
pub struct Hung {
    pub value: Value,
    pub path: String,
}

impl Client {
    /// Gives each a theme whose background may be changed.
    pub async fn open_rooms(&self, rooms: &[&str]) {
        let theme = self.live_theme(theme()).await;
        for room in rooms {
            self.edit_room(room, 0, json!({"theme": theme})).await.ok();
        }
    }

    /// A host of the room, who calls the node that `at` does.
    pub async fn pass_at(&self, at: &Self, room: &str, user: &str) -> Self {
        let pass = self.post(format!("rooms/{room}/passes")).json(json!({"user": user}));
        with_token(at, pass.await.expect(201))
    }

    pub fn send_picture(&self, room: &str, file: &[u8]) -> Request {
        self.post(format!("rooms/{room}/images")).body("image/jpeg", file.to_vec())
    }

    pub async fn new_picture(&self, room: &str, file: &[u8]) -> Value {
        self.send_picture(room, file).await.expect(201)["value"].clone()
    }

    pub fn set_wallpaper(&self, room: &str, value: &Value) -> Request {
        let patch = json!({"overrides": {"background": {"image": value}}});
        self.patch(format!("rooms/{room}")).header("If-Match", "*").json(patch)
    }

    pub async fn hang(&self, room: &str, file: &[u8]) -> Hung {
        let value = self.new_picture(room, file).await;
        self.set_wallpaper(room, &value).await.ok();
        Hung { path: self.picture_path(room, &value).await, value }
    }

    pub async fn look_path(&self, room: &str) -> String {
        let room = self.get(format!("rooms/{room}")).await.ok();
        room["url"].as_str().unwrap().strip_prefix(&self.url).unwrap().to_owned()
    }

    pub async fn picture_path(&self, room: &str, value: &Value) -> String {
        let name = value.as_str().unwrap().strip_prefix("asset:.room/").unwrap();
        format!("{}/pictures/{name}", self.look_path(room).await)
    }
}
