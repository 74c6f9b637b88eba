mod claims;
mod keeping;
mod rooms;
mod sale;
mod terms;
