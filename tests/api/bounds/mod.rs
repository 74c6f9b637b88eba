//! No request takes a node's memory, descriptors or time, and no caller starves the others.

mod connections;
mod downloads;
mod edits;
mod messages;
mod schemas;
mod slow;
mod streams;
