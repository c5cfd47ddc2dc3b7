//! A server's lasting key, and the short-lived certificates that carry it.
//!
//! A browser trusts a certificate of no authority only by its hash, and for two weeks at most. So a certificate here
//! follows from the public key and the week alone, and whoever has an invite can work out its hash. Its own signature
//! is a constant: it is the TLS handshake that proves the key.

use std::time::Duration;

use rcgen::{CertificateParams, PublicKeyData, SignatureAlgorithm, SigningKey};
use ring::rand::SystemRandom;
use ring::signature::{ECDSA_P256_SHA256_ASN1_SIGNING as P256, EcdsaKeyPair, KeyPair};
use tetravox_platform::SystemTime;

use crate::invite::ServerKey;

pub(super) const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// How long a certificate is valid before and after its week, for clocks that are wrong.
const MARGIN_DAYS: u32 = 3;

#[derive(Clone)]
pub(crate) struct ServerIdentity {
    /// The private key, in PKCS #8.
    pub private: Vec<u8>,
    pub public: ServerKey,
}

impl ServerIdentity {
    pub(crate) fn generate() -> Self {
        let private = EcdsaKeyPair::generate_pkcs8(&P256, &SystemRandom::new()).ok();
        private
            .and_then(|private| Self::from_private(private.as_ref()))
            .expect("the system gives random numbers")
    }

    pub(crate) fn from_private(private: &[u8]) -> Option<Self> {
        let pair = EcdsaKeyPair::from_pkcs8(&P256, private, &SystemRandom::new()).ok()?;
        Some(Self { private: private.to_vec(), public: *pair.public_key().as_ref().last_chunk()? })
    }
}

/// An uncompressed point.
#[derive(Debug)]
pub(super) struct PublicKey(Vec<u8>);

impl PublicKey {
    pub(super) fn new(key: &ServerKey) -> Self {
        Self([&[4], &key[..]].concat())
    }
}

impl PublicKeyData for PublicKey {
    fn der_bytes(&self) -> &[u8] {
        &self.0
    }

    fn algorithm(&self) -> &'static SignatureAlgorithm {
        &rcgen::PKCS_ECDSA_P256_SHA256
    }
}

impl SigningKey for PublicKey {
    fn sign(&self, _: &[u8]) -> Result<Vec<u8>, rcgen::Error> {
        // The numbers 1 and 1, in DER.
        Ok(vec![0x30, 6, 2, 1, 1, 2, 1, 1])
    }
}

/// The certificate that a server shows at some time, in DER.
pub fn certificate(key: &ServerKey, time: SystemTime) -> Vec<u8> {
    let since_1970 = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    let week = (since_1970.as_secs() / (7 * DAY.as_secs())) as u32;
    let start = rcgen::date_time_ymd(1970, 1, 1) + DAY * 7 * week;
    // Chromium refuses a certificate with no extension, so it has an alternative name.
    let mut fields = CertificateParams::new(["tetravox".into()]).expect("the name is ASCII");
    fields.distinguished_name.push(rcgen::DnType::CommonName, "tetravox");
    fields.serial_number = Some(1.into());
    (fields.not_before, fields.not_after) = (start - DAY * MARGIN_DAYS, start + DAY * (7 + MARGIN_DAYS));
    fields.self_signed(&PublicKey::new(key)).expect("every field is valid").der().to_vec()
}
