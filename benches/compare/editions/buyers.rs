//! Clients that claim for one new user after another, and keep what they were told.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::Deserialize;
use serde_json::Value;
use uuid::Uuid;

use crate::load::{Script, json_request};

/// What all buyers have heard so far.
#[derive(Default)]
pub struct Heard {
    pub won: AtomicUsize,
    pub sold_out: AtomicUsize,
}

pub struct Buyer {
    /// The request, around the user.
    request: (String, String),
    /// Random, as real users' ids are, so that no index gets them in order. A refused one tries again.
    user: Uuid,
    won: Vec<(Uuid, i64)>,
    heard: Arc<Heard>,
}

impl Buyer {
    pub fn new(claims: &str, token: &str, heard: Arc<Heard>) -> Self {
        let nobody = Uuid::nil().to_string();
        let request = json_request("POST", claims, token, &format!(r#"{{"user":"{nobody}"}}"#));
        let (before, after) = request.rsplit_once(&nobody).unwrap();
        Self {
            request: (before.into(), after.into()),
            user: Uuid::new_v4(),
            won: Vec::new(),
            heard,
        }
    }
}

impl Script for Buyer {
    const ANSWERS: &[&[u8; 3]] = &[b"201", b"200", b"409"];

    fn request(&mut self) -> String {
        format!("{}{}{}", self.request.0, self.user, self.request.1)
    }

    fn answered(&mut self, body: &[u8]) {
        #[derive(Deserialize)]
        struct Answer<'a> {
            number: Option<i64>,
            code: Option<&'a str>,
        }
        let Answer { number, code } = serde_json::from_slice(body).unwrap();
        let user = std::mem::replace(&mut self.user, Uuid::new_v4());
        self.won.extend(number.map(|number| (user, number)));
        assert!(number.is_some() || code == Some("sold_out"), "{code:?}");
        let count = if number.is_some() { &self.heard.won } else { &self.heard.sold_out };
        count.fetch_add(1, Ordering::Relaxed);
    }
}

/// What buyers were told, against what the database has.
#[derive(Debug, Default, PartialEq)]
pub struct Harm {
    /// Winners beyond the stock.
    pub oversold: usize,
    /// Winners whose number somebody else was given too.
    pub doubled: usize,
    /// Winners whose claim is not stored.
    pub lost: usize,
    /// Stock that nobody has, though a buyer heard that it is sold out.
    pub stranded: usize,
}

impl Harm {
    pub fn to(buyers: &[Buyer], stock: usize, stored: &[Value]) -> Self {
        let claim = |claim: &Value| {
            (claim["user"].as_str().unwrap().parse().unwrap(), claim["number"].as_i64().unwrap())
        };
        let stored: HashMap<Uuid, i64> = stored.iter().map(claim).collect();
        let won = Vec::from_iter(buyers.iter().flat_map(|buyer| &buyer.won));
        let numbers: HashSet<i64> = won.iter().map(|(_, number)| *number).collect();
        let is_sold_out = buyers[0].heard.sold_out.load(Ordering::Relaxed) > 0;
        Self {
            oversold: won.len().saturating_sub(stock),
            doubled: won.len() - numbers.len(),
            lost: won.iter().filter(|(user, number)| stored.get(user) != Some(number)).count(),
            stranded: if is_sold_out { stock.saturating_sub(stored.len()) } else { 0 },
        }
    }
}
