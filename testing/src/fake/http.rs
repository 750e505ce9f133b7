//! Uploads of charms and resources, and downloads of charms.

use juju_api::transport::{HttpRequest, HttpResponse};
use sha2::{Digest, Sha256, Sha384};

use super::charm::Upload;
use super::prelude::*;
use crate::server::Peer;

pub(super) fn answer(state: &mut State, peer: &Peer, request: &HttpRequest, body: &[u8]) -> HttpResponse {
    let user = match state.authenticate_request(peer, request) {
        Ok(user) => user,
        Err(error) => return HttpResponse::new(status_of(&error), format!("authentication failed: {error}\n")),
    };
    let uuid = peer.model.as_deref().unwrap_or_default();
    let route = request.route().split_once(uuid).map_or("", |(_, rest)| rest);
    let segments: Vec<_> = route.split('/').skip(1).collect();
    let needs = if request.method == "GET" { Access::Read } else { Access::Write };
    let allowed = state.model_for(&user, uuid, &needs).map(drop);
    let is_4 = state.settings.release.is_4();
    let model = allowed.and_then(|()| state.model_mut(uuid));
    let outcome = match (request.method.as_str(), segments.as_slice()) {
        ("PUT", ["charms", object]) => model.and_then(|model| put_charm(model, request, object, body)),
        ("POST", ["charms"]) if is_4 => return HttpResponse::new(405, "Method Not Allowed\n"),
        ("POST", ["charms"]) => model.and_then(|model| post_charm(model, request, body)),
        ("GET", ["charms"]) if !is_4 => model.and_then(|model| get_charm(model, request)),
        ("PUT", ["applications", application, "resources", name]) => {
            let outcome = model.and_then(|model| put_resource(model, request, &user, (application, name), body));
            let refuse = |error| json_response(status_of(&error), &json!({"error": ServerError::from(&error)}));
            return outcome.unwrap_or_else(refuse);
        }
        (method, _) => Err(unmodelled(format_args!("{method} {}", request.route()))),
    };
    outcome.unwrap_or_else(|error| {
        let ServerError { message, code, .. } = ServerError::from(&error);
        json_response(status_of(&error), &json!({"error": message, "error-code": code}))
    })
}

fn put_charm(model: &mut Model, request: &HttpRequest, object: &str, body: &[u8]) -> Result<HttpResponse> {
    let (_, hash) = object.rsplit_once('-').unwrap_or_default();
    let is_intact = !hash.is_empty() && hex(&Sha256::digest(body)).starts_with(hash);
    ensure(is_intact, || bad_request("the charm's SHA-256 does not match the one in the URL"))?;
    let url = request.header("Juju-Curl").filter(|url| url.starts_with("local:"));
    let url = url.ok_or_else(|| bad_request("the Juju-Curl header must hold a local charm's URL"))?;
    store_charm(model, request, url.rsplit_once('-').and_then(|(_, revision)| revision.parse().ok()), body)
}

fn get_charm(model: &Model, request: &HttpRequest) -> Result<HttpResponse> {
    let upload = model.charm(&query(request, "url").unwrap_or_default())?.archive.as_ref();
    let upload = upload.filter(|_| query(request, "file").as_deref() == Some("*"));
    let upload = upload.ok_or_else(|| unmodelled("a download of anything but a whole local charm"))?;
    Ok(HttpResponse::new(200, &*upload.bytes).with_header("Content-Type", "application/zip"))
}

fn post_charm(model: &mut Model, request: &HttpRequest, body: &[u8]) -> Result<HttpResponse> {
    store_charm(model, request, query(request, "revision").and_then(|revision| revision.parse().ok()), body)
}

fn store_charm(model: &mut Model, request: &HttpRequest, revision: Option<u32>, body: &[u8]) -> Result<HttpResponse> {
    let is_zip = request.header("Content-Type") == Some("application/zip");
    ensure(is_zip, || bad_request("expected Content-Type: application/zip"))?;
    let mut charm = FakeCharm::from_archive(body).map_err(bad_request)?;
    charm.archive = Some(Upload { bytes: body.into(), sha256: hex(&Sha256::digest(body)).into() });
    let url = model.add_local_charm(charm, revision);
    Ok(json_response(200, &json!({"charm-url": url})).with_header("Juju-Curl", url))
}

fn put_resource(
    model: &mut Model,
    request: &HttpRequest,
    user: &UserTag,
    (application, name): (&str, &str),
    body: &[u8],
) -> Result<HttpResponse> {
    let fingerprint = Sha384::digest(body);
    let is_intact = request.header("Content-Sha384") == Some(&hex(&fingerprint));
    ensure(is_intact, || bad_request("the resource's SHA-384 does not match the Content-Sha384 header"))?;
    let now = model.now();
    let resource = model.resource_mut(application, name, query(request, "pendingid").as_deref())?;
    (resource.origin, resource.revision) = ("upload".into(), 0);
    (resource.size, resource.fingerprint) = (body.len() as i64, fingerprint.to_vec().into());
    (resource.username, resource.timestamp) = (user.id().into(), Some(now));
    Ok(json_response(200, &json!({"resource": resource})))
}

fn query(request: &HttpRequest, key: &str) -> Option<String> {
    request.query().into_iter().find(|(found, value)| found == key && !value.is_empty()).map(|(_, value)| value)
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn bad_request(message: impl std::fmt::Display) -> Error {
    refusal(ErrorCode::BadRequest, message)
}

fn json_response(status: u16, body: &Value) -> HttpResponse {
    HttpResponse::new(status, body.to_string()).with_header("Content-Type", "application/json")
}

fn status_of(error: &Error) -> u16 {
    match error.code() {
        Some(ErrorCode::BadRequest) => 400,
        Some(ErrorCode::Unauthorized | ErrorCode::NoCredentials) => 401,
        Some(ErrorCode::NotFound | ErrorCode::ModelNotFound) => 404,
        Some(ErrorCode::NotImplemented) => 501,
        _ => 500,
    }
}
