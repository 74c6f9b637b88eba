//! Themes to start a `chat-room` template from.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::model::{Result, json};

const STARTERS: [(&str, &[u8]); 3] = [
    ("light", include_bytes!("../../config/starters/light.json")),
    ("dark", include_bytes!("../../config/starters/dark.json")),
    ("festive", include_bytes!("../../config/starters/festive.json")),
];

#[derive(Serialize, ToSchema)]
pub struct Starter {
    pub name: &'static str,
    #[schema(value_type = crate::model::Config)]
    pub config: Value,
}

pub fn starters() -> Result<Vec<Starter>> {
    STARTERS
        .into_iter()
        .map(|(name, text)| Ok(Starter { name, config: json::parse(name, text)? }))
        .collect()
}
