//! What the checks find, in details for programs and in words for people.

use bytesize::ByteSize;
use serde::Serialize;
use utoipa::ToSchema;

use crate::merge::Pointer;
use crate::model::{Asset, image_type};
use crate::theme::Mode;
use crate::theme::contrast::Pair;
use crate::theme::css::Clash;
use crate::theme::unshown::Unshown;

const HEAVY_BYTES: u64 = 1 << 20;
/// Many phones' graphics chips take no longer side.
const HEAVY_SIDE: u32 = 4096;

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    TakenDownFile,
    Contrast,
    HiddenInDark,
    UnshownImage,
    UnshownAnimation,
    CssNameClash,
    HeavyFile,
    UnusedFile,
}

#[derive(Serialize, ToSchema)]
pub struct Finding {
    pub kind: FindingKind,
    /// A JSON Pointer for `contrast`, `hidden_in_dark` and `css_name_clash`; otherwise a file's path.
    pub path: String,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<Mode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ratio: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub foreground: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub background: Option<String>,
    /// What shows through a see-through `background`, where that is worst.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub behind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<u64>,
    /// A JSON Pointer: where the file is bound, what rooms may change, or the other value with this `css_name`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub css_name: Option<String>,
}

impl Finding {
    fn new(kind: FindingKind, path: String, message: String) -> Self {
        Self {
            kind,
            path,
            message,
            mode: None,
            ratio: None,
            foreground: None,
            background: None,
            behind: None,
            size: None,
            field: None,
            css_name: None,
        }
    }

    fn on_file(kind: FindingKind, asset: &Asset, message: String) -> Self {
        Self { size: Some(asset.size), ..Self::new(kind, asset.path.to_string(), message) }
    }
}

pub(super) fn faint((mode, pair): (Mode, Pair)) -> Finding {
    let Pair { path, foreground, background, behind, ratio, needed } = pair;
    // Rounded down, so that a failing ratio never reads as 4.5.
    let ratio = (ratio * 100.0).floor() / 100.0;
    let over = behind.map(|behind| format!(" over {behind}")).unwrap_or_default();
    let message = format!(
        "{foreground} on {background}{over} has a contrast of {ratio}:1. It needs {needed}:1."
    );
    Finding {
        mode: Some(mode),
        ratio: Some(ratio),
        foreground: Some(foreground),
        background: Some(background),
        behind: behind.map(|behind| behind.to_string()),
        ..Finding::new(FindingKind::Contrast, path, message)
    }
}

pub(super) fn hidden_in_dark((dark, offered): (Pointer, Pointer)) -> Finding {
    let message = format!(
        "Rooms may change {offered}, but in dark mode {dark} hides their choice. Add {dark} to customizable, or remove its value."
    );
    let finding = Finding::new(FindingKind::HiddenInDark, dark.into(), message);
    Finding { field: Some(offered.into()), ..finding }
}

pub(super) fn unshown(Unshown { file, field, wants_animation }: Unshown<'_>) -> Finding {
    let (kind, advice) = match wants_animation {
        true => (
            FindingKind::UnshownAnimation,
            "Unless your apps have a player for it, export it as Lottie, MP4 or an animated image.",
        ),
        false => (FindingKind::UnshownImage, "Export it as PNG, JPEG, WebP or SVG."),
    };
    let message = format!("Browsers cannot show this file at {field}. {advice}");
    Finding { field: Some(field.into()), ..Finding::on_file(kind, file, message) }
}

pub(super) fn clash(Clash { name, earlier, later }: Clash) -> Finding {
    let message = format!(
        "This and {earlier} are both {name} in the stylesheet, so one hides the other. Rename one."
    );
    let finding = Finding::new(FindingKind::CssNameClash, later.into(), message);
    Finding { field: Some(earlier.into()), css_name: Some(name), ..finding }
}

pub(super) fn taken_down(asset: &Asset) -> Finding {
    let message = "This file was taken down, so apps get the theme without it. Replace it.";
    Finding::on_file(FindingKind::TakenDownFile, asset, message.to_owned())
}

pub(super) fn unused(asset: &Asset) -> Finding {
    let message = "Nothing in the config names this file, so it stays private.";
    Finding::on_file(FindingKind::UnusedFile, asset, message.to_owned())
}

pub(super) fn heavy(asset: &Asset) -> Option<Finding> {
    let is_raster = image_type::is_raster(&asset.content_type);
    let message = match asset.width.zip(asset.height) {
        _ if asset.size > HEAVY_BYTES => {
            format!(
                "{} is slow to load on a phone. Keep a file under {}.",
                ByteSize(asset.size),
                ByteSize(HEAVY_BYTES)
            )
        }
        Some((width, height)) if is_raster && width.max(height) > HEAVY_SIDE => {
            format!(
                "{width} by {height} pixels takes much of a phone's memory. Keep each side within {HEAVY_SIDE}."
            )
        }
        _ => return None,
    };
    Some(Finding::on_file(FindingKind::HeavyFile, asset, message))
}
