//! Charmhub's `find` and `info`, which some clients call themselves before they deploy.

use std::convert::Infallible;

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use juju_api::transport::{
    Connector, HttpRequest, HttpResponse, Socket, Target, TransportError, TransportErrorKind, async_trait,
};
use tokio::net::TcpListener;
use tokio::task::JoinSet;

use super::Charmhub;
use super::hub::is_in;
use crate::fake::prelude::*;
use crate::fake::state::Shared;

/// Answers requests for Charmhub from the fake's own.
#[derive(Clone)]
pub(in crate::fake) struct Catalog(pub Shared);

impl Catalog {
    /// Serves plain HTTP, since other clients trust only the system's roots for Charmhub.
    pub async fn serve(self, listener: TcpListener) {
        let mut sockets = JoinSet::new();
        while let Ok((socket, _)) = listener.accept().await {
            while sockets.try_join_next().is_some() {}
            let catalog = self.clone();
            let service = service_fn(move |request: hyper::Request<_>| {
                let answer = catalog.answer(&HttpRequest::new(request.method().as_str(), request.uri().to_string()));
                let mut response = hyper::Response::new(Full::<Bytes>::from(answer.body));
                *response.status_mut() = answer.status.try_into().unwrap_or_default();
                response
                    .headers_mut()
                    .insert("Content-Type", hyper::header::HeaderValue::from_static("application/json"));
                async { Ok::<_, Infallible>(response) }
            });
            sockets.spawn(http1::Builder::new().serve_connection(TokioIo::new(socket), service));
        }
    }

    fn answer(&self, request: &HttpRequest) -> HttpResponse {
        let hub = self.0.lock().charmhub.clone();
        let failure =
            |status, code, message: &str| (status, json!({"error-list": [{"code": code, "message": message}]}));
        let (status, body) = match (request.route(), request.route().strip_prefix("/v2/charms/info/")) {
            (_, Some(name)) => match describe(&hub, name) {
                Some(description) => (200, description),
                None => failure(404, "name-not-found", &format!("charm {name:?} not found on the fake Charmhub")),
            },
            ("/v2/charms/find", _) => {
                let query = request.query();
                let words = query.iter().find(|(key, _)| key == "q").map_or("", |(_, words)| words);
                let names = hub.0.keys().filter(|name| name.contains(words));
                match query.iter().find(|(key, value)| !["q", "fields"].contains(&key.as_str()) && !value.is_empty()) {
                    Some((key, _)) => failure(501, "", &unmodelled(format_args!("a search by {key}")).to_string()),
                    None => {
                        (200, json!({"results": names.filter_map(|name| describe(&hub, name)).collect::<Vec<_>>()}))
                    }
                }
            }
            (route, _) => failure(501, "", &unmodelled(route).to_string()),
        };
        HttpResponse::new(status, body.to_string())
    }
}

#[async_trait]
impl Connector for Catalog {
    async fn connect(&self, _: &Target, _: Option<&str>) -> Result<Socket, TransportError> {
        Err(TransportError::new(TransportErrorKind::InvalidConfig, "Charmhub is no controller"))
    }

    async fn http(&self, _: &Target, request: &HttpRequest) -> Result<HttpResponse, TransportError> {
        Ok(self.answer(request))
    }
}

fn describe(hub: &Charmhub, name: &str) -> Option<Value> {
    let revisions = hub.0.get(name)?;
    let named = revisions.iter().flat_map(|charm| &charm.channels).map(Text::as_str);
    let mut channels: Vec<Channel> = Vec::new();
    for channel in ["stable"].into_iter().chain(named).flat_map(str::parse) {
        if !channels.contains(&channel) {
            channels.push(channel);
        }
    }
    let newest = |channel| Some((channel, revisions.iter().rev().find(|charm| is_in(charm, channel))?));
    let releases = channels.iter().filter_map(newest).flat_map(|(channel, charm)| {
        charm.supported_bases().into_iter().map(move |base| release(charm, channel, &base))
    });
    let (releases, meta): (Vec<_>, _) = (releases.collect(), &revisions.last()?.meta);
    Some(json!({
        "type": "charm", "id": format!("id-{name}"), "name": name,
        "result": {"summary": meta.summary, "description": meta.description, "publisher": {"display-name": "Fake"}},
        "default-release": releases.first(), "channel-map": releases,
    }))
}

fn release(charm: &FakeCharm, channel: &Channel, base: &Base) -> Value {
    let (track, risk) = (channel.track().unwrap_or("latest"), channel.risk().as_str());
    let base = json!({"name": base.name, "channel": base.track(), "architecture": "amd64"});
    let resources = charm.meta.resources.values().map(|it| json!({"name": it.name, "type": it.r#type, "revision": 1}));
    json!({
        "channel": {"name": channel.to_string(), "track": track, "risk": risk, "base": base},
        "revision": {"revision": charm.revision, "bases": [base], "subordinate": charm.meta.subordinate},
        "resources": resources.collect::<Vec<_>>(),
    })
}
