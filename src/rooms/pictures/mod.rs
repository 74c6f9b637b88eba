//! The pictures that rooms upload: re-encoded, kept within a quota, and shown only while an
//! override names them.
//!
//! A picture is a row that names a blob, as a template's file is. Rows come and go only under the
//! lock of their room's row, which an edit holds too. So no edit names a picture that is going.

mod collection;
mod error;
mod original;
mod quota;
mod service;
mod upload;

pub use original::Original;
pub use service::Pictures;
pub use upload::NewPicture;
