mod edits;
mod looks;
mod passes;
mod restores;
mod review;
pub mod rig;
