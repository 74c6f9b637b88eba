//! The `themekeep` binary.

use std::io::{Write, stderr};
use std::process::ExitCode;

use themekeep::client::Failure;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // With huge pages each thread's heap takes megabytes, and an upload runs on many threads.
    #[cfg(target_os = "linux")]
    rustix::thread::disable_transparent_huge_pages(true).ok();
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    give_large_blocks_back();

    match themekeep::cli::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            writeln!(stderr(), "error: {error:#}").ok();
            error.downcast_ref::<Failure>().map_or(ExitCode::FAILURE, |known| known.exit.into())
        }
    }
}

/// The WebP encoder allocates through the C library, which would otherwise learn to keep tens of
/// megabytes for each thread that has encoded a picture.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code, reason = "the C library has no safe binding for this")]
fn give_large_blocks_back() {
    // SAFETY: it takes no pointers, and only sets a number that later allocations read.
    unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10) };
}
