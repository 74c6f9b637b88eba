//! Every route. A handler reads the request, calls one service, and shapes the answer.

mod accounts;
mod assets;
mod claims;
mod client;
mod collections;
mod config;
mod editions;
mod events;
mod history;
mod holds;
mod looks;
mod operations;
mod params;
mod previewed;
mod previews;
mod public_files;
mod release_groups;
mod releases;
mod removal;
mod reviews;
mod room_pictures;
mod rooms;
mod schemas;
mod session;
mod sign_on;
mod table;
mod templates;
mod theme_answers;
mod themes;
mod uploads;
mod variants;
mod webhooks;

pub(super) use operations::OpenApiJson;
pub(super) use table::configure;
