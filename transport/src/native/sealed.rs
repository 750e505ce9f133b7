//! The one request that cannot be verified by TLS: the registration of a user who has no CA certificate yet.

use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, Error, SignatureScheme};
use tokio_rustls::TlsConnector;

use super::{CONTROLLER_NAME, Dialer, http, tls, tunnel};
use crate::address::Address;
use crate::{HttpRequest, HttpResponse, Target, TransportError, TransportErrorKind, race, rt};

impl Dialer {
    /// Makes a request **without verifying the server**. Its body must be encrypted, and the answer authenticated, with
    /// a key that only the real server has.
    #[doc(hidden)]
    pub async fn send_sealed(&self, target: &Target, request: &HttpRequest) -> Result<HttpResponse, TransportError> {
        let invalid = |error: &dyn std::fmt::Display| TransportError::invalid(format!("cannot set up TLS: {error}"));
        let builder = ClientConfig::builder_with_provider(tls::provider()).with_safe_default_protocol_versions();
        let builder = builder.map_err(|error| invalid(&error))?.dangerous();
        let config = builder.with_custom_certificate_verifier(Arc::new(AnyServer)).with_no_client_auth();
        let (connector, name) = (TlsConnector::from(Arc::new(config)), ServerName::try_from(CONTROLLER_NAME));
        let (connector, name) = (&connector, &name.map_err(|error| invalid(&error))?);
        let attempt = |text: String| async move {
            let dial = async {
                let address = Address::parse_server(&text)?;
                let stream = connector.connect(name.clone(), tunnel::open(&target.proxy, &address).await?).await;
                Ok((stream.map_err(|error| TransportError::io(TransportErrorKind::Unreachable, error))?, address))
            };
            let outcome = rt::timeout(target.dial_timeout, dial).await;
            outcome.unwrap_or_else(|_| Err(TransportError::unreachable("no answer"))).map_err(|error| (text, error))
        };
        let attempts = target.addresses.clone().into_iter().map(attempt).collect();
        let (stream, address) = race::first_success(attempts).await.map_err(TransportError::from_failures)?;
        let (body, timeout) = (request.body.open().await?, request.timeout(target));
        http::fetch(Box::new(stream), &address, request, body, timeout, target.max_message_size).await
    }
}

#[derive(Debug)]
struct AnyServer;

type Checked = Result<HandshakeSignatureValid, Error>;

impl ServerCertVerifier for AnyServer {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(&self, _: &[u8], _: &CertificateDer<'_>, _: &DigitallySignedStruct) -> Checked {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn verify_tls13_signature(&self, _: &[u8], _: &CertificateDer<'_>, _: &DigitallySignedStruct) -> Checked {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        tls::provider().signature_verification_algorithms.supported_schemes()
    }
}
