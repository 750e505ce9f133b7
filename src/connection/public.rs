//! Downloads from a server that is not the controller, such as Charmhub.

use juju_api_transport::address::{Address, redact};
use juju_api_transport::{HttpRequest, Proxy};

use crate::Result;
use crate::connection::{Connection, errors};

const MAX_REDIRECTS: usize = 10;

impl Connection {
    /// Gets a URL through this connection's connector and proxy. It sends no credentials, and follows redirects.
    pub(crate) async fn fetch_public(&self, url: &str, limit: usize) -> Result<Vec<u8>> {
        let (identity, mut url) = (&self.link.identity, url.to_owned());
        for _ in 0..=MAX_REDIRECTS {
            let address = Address::parse(&url).ok().filter(|it| matches!(it.scheme.as_str(), "http" | "https"));
            let address = address.ok_or_else(|| errors::protocol(format!("{:?} is not an HTTP URL", redact(&url))))?;
            let mut target = identity.config.target.clone();
            (target.ca_cert, target.public_hostname, target.max_message_size) = (None, None, limit);
            target.is_plain_http = address.scheme == "http";
            target.addresses = vec![format!("{}://{}", address.scheme, address.authority)];
            if matches!(target.proxy, Proxy::Kubernetes(_)) {
                target.proxy = Proxy::default();
            }
            let response =
                identity.config.http_connector()?.http(&target, &HttpRequest::new("GET", &address.path)).await?;
            url = match (response.status, response.header("Location")) {
                (200, _) => return Ok(response.body),
                (300..400, Some(path)) if path.starts_with('/') => format!("{}{path}", target.addresses[0]),
                (300..400, Some(next)) => next.to_owned(),
                (status, _) => return Err(errors::protocol(format!("{} answered HTTP {status}", address.authority))),
            };
        }
        Err(errors::protocol(format!("there were over {MAX_REDIRECTS} redirects")))
    }
}
