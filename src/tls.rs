//! The process's one TLS provider.

/// Every TLS client in the process uses this one provider. Calling it again does nothing.
pub fn install_provider() {
    #[allow(
        deprecated,
        reason = "the database driver needs ring; a second provider would add only post-quantum key exchange"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
}
