//! The checker can fail: it is fed evidence with each kind of damage.

mod case;
mod claims;
mod edits;
mod files;
mod releases;
mod room_case;
mod rooms;
mod schemas;
