//! Streamed downloads.

use std::fs;

use futures_util::stream;
use juju_api::transport::{Download, HttpRequest, HttpResponse, TransportError, TransportErrorKind};
use juju_api::{Connection, ErrorKind};

use crate::script::{Stage, connect};
use crate::support::assert_error;

const LIMIT: usize = 100_000;

fn request() -> HttpRequest {
    HttpRequest::new("GET", "/backups")
}

async fn serving(stage: &Stage, body: Vec<u8>) -> Connection {
    stage.script.on_http(move |_, _| HttpResponse::new(200, body.clone()).with_header("Digest", "abc"));
    connect(stage.config().max_message_size(LIMIT)).await.0
}

fn random_bytes(size: usize) -> Vec<u8> {
    let mut bytes = vec![0; size];
    fastrand::Rng::with_seed(1).fill(&mut bytes);
    bytes
}

#[tokio::test]
async fn a_body_over_the_message_limit_is_saved_whole() {
    let (body, folder) = (random_bytes(30 * LIMIT), tempfile::tempdir().unwrap());
    let path = folder.path().join("backup.tar.gz");
    for stage in Stage::both().await {
        let download = serving(&stage, body.clone()).await.download(request()).await.unwrap();
        assert_eq!((download.status, download.header("digest")), (200, Some("abc")));
        assert_eq!(download.size, Some(body.len() as u64));
        assert_eq!(download.save(&path).await.unwrap(), body.len() as u64);
        assert!(fs::read(&path).unwrap() == body);
        assert!(stage.script.requests()[0].0.header("Authorization").is_some());
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(&path).unwrap()) & 0o777, 0o600);
}

#[tokio::test]
async fn chunks_stay_small_and_a_whole_response_keeps_its_limit() {
    let stage = Stage::on_loopback().await;
    let connection = serving(&stage, vec![0; 30 * LIMIT]).await;
    let (mut download, mut sizes) = (connection.download(request()).await.unwrap(), Vec::new());
    while let Some(chunk) = download.chunk().await.unwrap() {
        sizes.push(chunk.len());
    }
    assert_eq!(sizes.iter().sum::<usize>(), 30 * LIMIT);
    assert!(sizes.iter().all(|size| *size <= 256 << 10));
    assert_error(&connection.http(request()).await.unwrap_err(), ErrorKind::TooLarge, &["Connection::download"]);
}

#[tokio::test]
async fn a_whole_response_takes_little_more_memory_than_its_size() {
    const SIZE: usize = 65 << 10;
    let stage = Stage::on_loopback().await;
    assert_eq!(serving(&stage, vec![0; SIZE]).await.http(request()).await.unwrap().body.capacity(), SIZE);

    let of_unknown_size = Download::new(200, stream::iter(vec![Ok(vec![0; 1 << 10]); 65]));
    assert!(of_unknown_size.into_response(LIMIT).await.unwrap().body.capacity() <= SIZE + SIZE / 8);
}

#[tokio::test]
async fn a_download_that_is_cut_fails_and_leaves_an_existing_file_alone() {
    let (stage, folder) = (Stage::on_loopback().await, tempfile::tempdir().unwrap());
    let path = folder.path().join("backup.tar.gz");
    fs::write(&path, "old").unwrap();
    // More than the sockets' buffers hold.
    let download = serving(&stage, vec![0; 64 << 20]).await.download(request()).await.unwrap();
    stage.server.cut();
    assert_error(&download.save(&path).await.unwrap_err().into(), ErrorKind::Disconnected, &["GET /backups", "cut"]);
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[tokio::test]
async fn a_download_that_has_failed_never_looks_complete() {
    let cut = TransportError::new(TransportErrorKind::Disconnected, "cut");
    let mut download = Download::new(200, stream::iter([Err(cut)]));
    download.chunk().await.unwrap_err();
    assert_eq!(download.write_to(&mut Vec::new()).await.unwrap_err().kind(), TransportErrorKind::Disconnected);
}

#[tokio::test]
async fn a_refusal_a_bad_path_and_a_closed_connection_are_errors() {
    let (stage, folder) = (Stage::on_loopback().await, tempfile::tempdir().unwrap());
    let connection = serving(&stage, b"bytes".to_vec()).await;
    for (path, words) in [(folder.path().to_owned(), "not a regular file"), (folder.path().join("a/b"), "not exist")] {
        let error = connection.download(request()).await.unwrap().save(&path).await.unwrap_err();
        assert_error(&error.into(), ErrorKind::InvalidConfig, &[path.to_str().unwrap(), words]);
    }

    let mut download = connection.download(request()).await.unwrap();
    stage.script.on_http(|_, _| HttpResponse::new(404, r#"{"error":"no such backup"}"#));
    let error = connection.download(request()).await.unwrap_err();
    assert_error(&error, ErrorKind::Refused, &["GET /backups", "no such backup"]);
    assert!(error.is_not_found());

    connection.close().await;
    assert_eq!(download.chunk().await.unwrap_err().kind(), TransportErrorKind::Closed);
}
