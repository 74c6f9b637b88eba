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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::theme::legibility::faint_texts;
    use crate::theme::mode::overlaid;
    use crate::theme::overrides::Customizable;
    use crate::theme::{Layout, references};

    #[test]
    fn any_one_accent_restyles_a_starter_readably_in_both_modes() {
        let layout = Layout::chat_room();
        let cube = (0..216).map(|n| [n / 36, n / 6 % 6, n % 6].map(|level| level * 51));
        // Black and white read equally badly on a grey near #767676.
        let accents = cube.chain((112..124).map(|grey| [grey; 3]));
        let starters = starters().unwrap();
        for accent in accents.map(|[r, g, b]| json!(format!("#{r:02X}{g:02X}{b:02X}"))) {
            for Starter { name, config } in &starters {
                let mut config = overlaid(config, &json!({"colors": {"accent": accent}}));
                references::resolve(&layout, &mut config);
                assert_eq!(faint_texts(&layout, &config), [], "{name} in {accent}");
                let dark = config.get("dark").map(|dark| overlaid(&config, dark));
                for look in dark.iter().chain([&config]) {
                    let (room, bubble) = (&look["background"], &look["bubbles"]["outgoing"]);
                    assert_eq!([&room["color"], &bubble["background"]], [&accent; 2], "{name}");
                }
            }
        }
    }

    #[test]
    fn a_starter_offers_an_accent_and_a_background_and_stays_out_of_the_catalogue() {
        for Starter { name, config } in starters().unwrap() {
            let offered = json!(["/colors/accent", "/background", "/dark/background"]);
            assert_eq!(
                (&config["customizable"], config.get("listing")),
                (&offered, None),
                "{name}"
            );
            assert_eq!(Customizable::of(&config).hidden_in_dark(&config), [], "{name}");
        }
    }
}
