//! Makes secrets, and lets a request that holds or yields one be repeated without storing it.

use crate::model::{Idempotency, Sha256};

/// 256 random bits. A fast hash is enough to store a secret that cannot be guessed.
pub fn random_secret() -> String {
    hex::encode(rand::random::<[u8; 32]>())
}

/// An idempotency key whose record is of use only with the credential that the request carried.
/// The database has that credential's digest, and not the credential.
#[derive(Clone, Copy)]
pub struct SealedKey {
    /// Its digest of the request is keyed, so no password can be tried against it.
    pub key: Idempotency,
    seal: [u8; 32],
}

impl SealedKey {
    /// `header` is the `Idempotency-Key` as it was sent, which is not stored either.
    pub fn new(key: Idempotency, header: &[u8], credential: &[u8]) -> Self {
        // The credential is the message. As a key, a token is long enough for HMAC to replace it
        // with its SHA-256, which is just what the database has.
        let seal = hmac(&hmac(&key.key.0, credential), header);
        let request = Sha256(hmac(&hmac(&seal, b"request"), &key.request.0));
        Self { key: Idempotency { request, ..key }, seal }
    }

    /// Only the key's record has `nonce`. Once that is gone, nobody can make this secret again.
    pub fn secret(&self, nonce: &str) -> String {
        hex::encode(hmac(&hmac(&self.seal, b"secret"), nonce.as_bytes()))
    }
}

fn hmac(key: &[u8; 32], message: &[u8]) -> [u8; 32] {
    Sha256::keyed(key, message).0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_digest_of_a_credential_does_not_stand_in_for_it() {
        let key = Idempotency::new(uuid::Uuid::nil(), b"k", &[b"a password"]).unwrap();
        let token = format!("tk_{}", random_secret());
        let [real, again, stored] =
            [token.as_bytes(), token.as_bytes(), &Sha256::of(token.as_bytes()).0]
                .map(|credential| SealedKey::new(key, b"k", credential))
                .map(|sealed| (sealed.key.request, sealed.secret("nonce")));
        assert_eq!(real, again);
        assert!(real.0 != key.request && real.0 != stored.0 && real.1 != stored.1);
    }
}
