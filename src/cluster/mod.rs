//! What several nodes share through Redis: locks and messages. Neither decides who may write.

pub mod bus;
pub mod lock;
pub mod redis;
