mod edits;
mod looks;
mod passes;
mod pictures;
mod restores;
mod review;
pub mod rig;
