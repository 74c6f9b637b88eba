//! Collections, grants and moves. `access/by_grant.rs` tries every route with them.

mod acts;
mod costs;
mod families;
mod grants;
mod moves;
