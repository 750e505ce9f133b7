//! Certificates and proxies, which a browser chooses itself.

use juju_api_transport::Proxy;

use super::Config;

impl Config {
    /// Trusts the controller's own certificate authority, given as PEM text.
    ///
    /// Without one, or with empty text, the system's roots and the real host name are used.
    pub fn ca_cert(mut self, pem: impl AsRef<str>) -> Self {
        let pem = pem.as_ref();
        self.target.ca_cert = (!pem.trim().is_empty()).then(|| pem.into());
        self
    }

    /// Sets the name on the controller's publicly signed certificate, if that is not the name dialled.
    pub fn public_hostname(mut self, name: impl Into<String>) -> Self {
        self.target.public_hostname = Some(name.into()).filter(|name| !name.is_empty());
        self
    }

    /// Sets the proxy through which the controller is reached. The default is the one that `juju` would use.
    pub fn proxy(mut self, proxy: impl Into<Proxy>) -> Self {
        self.target.proxy = proxy.into();
        self
    }
}
