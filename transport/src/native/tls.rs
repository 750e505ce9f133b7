use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, io};

use rustls::client::Resumption;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName};
use rustls::{CertificateError, ClientConfig, RootCertStore};
use tokio::sync::OnceCell;
use tokio_rustls::TlsConnector;

use super::{Io, TlsStream};
use crate::{TransportError, TransportErrorKind, rt};

/// A set of roots to verify servers against. There is no way to skip verification.
#[derive(Clone)]
pub(super) struct Trust {
    connector: TlsConnector,
    /// What to tell someone whose server these roots did not sign.
    advice: &'static str,
}

impl Trust {
    fn new(roots: RootCertStore, advice: &'static str) -> Result<Self, TransportError> {
        let mut config = ClientConfig::builder_with_provider(provider())
            .with_safe_default_protocol_versions()
            .map_err(|error| TransportError::invalid(format!("cannot set up TLS: {error}")))?
            .with_root_certificates(roots)
            .with_no_client_auth();
        config.resumption = Resumption::in_memory_sessions(32);
        let connector = Arc::new(config).into();
        Ok(Self { connector, advice })
    }

    fn from_pem(pem: &str) -> Result<Self, TransportError> {
        let damaged =
            |error: &dyn fmt::Display| TransportError::invalid(format!("the CA certificate is damaged: {error}"));
        // Text pasted from YAML or an editor may be indented, or start with a byte-order mark.
        let lines: Vec<_> = pem.trim_start_matches('\u{feff}').lines().map(str::trim).collect();
        let mut roots = RootCertStore::empty();
        for certificate in CertificateDer::pem_slice_iter(lines.join("\n").as_bytes()) {
            let certificate = certificate.map_err(|_| damaged(&"it is not valid PEM"))?;
            roots.add(certificate).map_err(|error| damaged(&error))?;
        }
        if roots.is_empty() {
            return Err(TransportError::invalid(
                "the CA certificate holds no `-----BEGIN CERTIFICATE-----` block: \
                 give its PEM text, not a path",
            ));
        }
        Self::new(roots, "check that the CA certificate is this server's")
    }

    pub async fn system() -> Result<Self, TransportError> {
        static SYSTEM: OnceCell<Trust> = OnceCell::const_new();
        let load = || async {
            let found = rt::spawn_blocking(rustls_native_certs::load_native_certs)
                .await
                .map_err(|error| TransportError::invalid(format!("cannot load the system's roots: {error}")))?;
            let mut roots = RootCertStore::empty();
            roots.add_parsable_certificates(found.certs);
            Self::new(roots, "the system's roots were tried; a controller with its own CA needs `Config::ca_cert`")
        };
        SYSTEM.get_or_try_init(load).await.cloned()
    }

    pub async fn handshake(&self, stream: Box<dyn Io>, name: &str) -> Result<TlsStream, TransportError> {
        let name = ServerName::try_from(name.to_owned())
            .map_err(|_| TransportError::invalid(format!("{name:?} is not a host name")))?;
        match Box::pin(self.connector.connect(name, stream)).await {
            Ok(stream) => Ok(Box::new(stream)),
            Err(error) => Err(self.explain(error)),
        }
    }

    fn explain(&self, error: io::Error) -> TransportError {
        use TransportErrorKind::{Certificate, Protocol, Unreachable};
        let explained = match error.get_ref().and_then(|inner| inner.downcast_ref()) {
            Some(rustls::Error::InvalidCertificate(why)) => {
                let explained = match why {
                    CertificateError::UnknownIssuer | CertificateError::BadSignature => {
                        let message = format!("no trusted authority signed it ({})", self.advice);
                        TransportError::new(Certificate, message).with_source(error)
                    }
                    other => TransportError::new(Certificate, other.to_string()),
                };
                explained.context("its certificate does not verify")
            }
            Some(rustls::Error::InvalidMessage(_)) => {
                TransportError::new(Protocol, "it does not speak TLS; check the port").with_source(error)
            }
            _ => TransportError::io(Unreachable, error).context("the TLS handshake failed"),
        };
        explained.never_sent()
    }
}

/// Returns the provider that the program installed, or else *ring*. Letting rustls choose would panic in a
/// build that enables two.
#[allow(deprecated, reason = "ring lacks post-quantum key exchange; install a provider to get it")]
pub(super) fn provider() -> Arc<CryptoProvider> {
    let installed = CryptoProvider::get_default().cloned();
    installed.unwrap_or_else(|| Arc::new(rustls::crypto::ring::default_provider()))
}

/// The authorities that one dialer has parsed: a controller's, and perhaps a cluster's or a redirect's.
#[derive(Default)]
pub(super) struct TrustCache(Mutex<Vec<(String, Trust)>>);

impl TrustCache {
    const CAPACITY: usize = 16;

    pub fn authority(&self, pem: &str) -> Result<Trust, TransportError> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, trust)) = known.iter().find(|(text, _)| text == pem) {
            return Ok(trust.clone());
        }
        let trust = Trust::from_pem(pem)?;
        known.truncate(Self::CAPACITY - 1);
        known.insert(0, (pem.to_owned(), trust.clone()));
        Ok(trust)
    }
}

impl fmt::Debug for TrustCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TrustCache").finish_non_exhaustive()
    }
}
