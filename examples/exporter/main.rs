//! Serves Prometheus metrics for every model that the user can see.
//!
//! `cargo run --example exporter -- [--listen ADDRESS]`

mod metrics;
#[path = "../support/mod.rs"]
mod support;

use std::io;
use std::net::SocketAddr;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use juju_api::{LiveController, Watch};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;

/// Serves Prometheus metrics for every model of a controller.
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    target: support::Target,
    /// Where to serve `/metrics`.
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:9748")]
    listen: SocketAddr,
    /// Prints the metrics once every model has been tried, and serves nothing.
    #[arg(long)]
    once: bool,
}

fn main() -> ExitCode {
    support::run(run(Args::parse()))
}

async fn run(args: Args) -> support::Outcome {
    let session = args.target.open().await?;
    // Only polling tells of lost agents, which is what one alerts on.
    let live = session.controller().await?.watch(Watch::new().always_poll()).await?;
    let mut changes = live.changes();
    if args.once {
        while live.snapshot().models().any(|(_, model)| model.is_stale() && model.error().is_none()) {
            changes.try_next().await?;
        }
        print!("{}", metrics::render(&live.snapshot()));
        return Ok(());
    }

    let listener =
        TcpListener::bind(args.listen).await.map_err(|it| format!("cannot listen on {}: {it}", args.listen))?;
    eprintln!("serving http://{}/metrics", listener.local_addr()?);
    loop {
        tokio::select! {
            // Outages are ridden out. This fails only if the watch cannot go on, as when the password is refused.
            change = changes.try_next() => drop(change?),
            Ok((scraper, _)) = listener.accept() => {
                tokio::spawn(timeout(Duration::from_secs(30), answer(scraper, live.clone())));
            }
        }
    }
}

async fn answer(mut scraper: TcpStream, live: LiveController) -> io::Result<()> {
    let mut lines = BufReader::new((&mut scraper).take(16 << 10)).lines();
    let request = lines.next_line().await?.unwrap_or_default();
    while lines.next_line().await?.is_some_and(|header| !header.is_empty()) {}
    let (status, body) = match request.split([' ', '?']).collect::<Vec<_>>()[..] {
        ["GET", "/metrics", ..] => ("200 OK", metrics::render(&live.snapshot())),
        _ => ("404 Not Found", "try /metrics\n".to_owned()),
    };
    let headers =
        format!("Content-Type: text/plain; version=0.0.4\r\nContent-Length: {}\r\nConnection: close", body.len());
    scraper.write_all(format!("HTTP/1.1 {status}\r\n{headers}\r\n\r\n{body}").as_bytes()).await
}
