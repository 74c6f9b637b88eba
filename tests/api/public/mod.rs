//! What a release makes public, and in what form.

mod archive;
mod folders;
mod images;
mod named;
pub mod published;
mod renditions;
mod stored;
