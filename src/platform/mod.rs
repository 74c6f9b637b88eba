//! What Themekeep needs from the world outside: settings, telemetry, Redis and the object store.

pub mod archive;
pub mod blobs;
pub mod bus;
pub mod cache;
pub mod metrics;
pub mod redis;
pub mod settings;
pub mod telemetry;

/// Every TLS client in the process uses this one provider. Calling it again does nothing.
pub fn install_tls_provider() {
    #[allow(
        deprecated,
        reason = "the database driver needs ring; a second provider would add only post-quantum key exchange"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
}
