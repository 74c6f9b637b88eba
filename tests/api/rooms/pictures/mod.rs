mod acts;
mod bytes;
mod intake;
mod quota;
mod takedowns;
