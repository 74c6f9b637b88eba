//! No request takes a node's memory, descriptors or time, and no caller starves the others.

mod schemas;
