//! Serves the status page on loopback, and passes its sockets on to a controller.
//!
//! `cargo status-page [--controller NAME | --demo] [--port PORT]`

#[path = "../../../support/demo.rs"]
mod demo;
mod gateway;
mod site;
mod wasm;

use std::net::Ipv4Addr;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::Parser;
use juju_api::Store;
use juju_api::transport::Dialer;
use juju_api_testing::FakeController;
use tokio::net::TcpListener;

use self::demo::Demo;
use self::gateway::Gateway;
use self::site::Site;

const PAGE: &str = "status-page";

/// Serves a live status page.
#[derive(Parser)]
#[command(bin_name = "cargo status-page")]
struct Args {
    /// A controller of the CLI's store. The default is the current one, or a fake if there is none.
    #[arg(short, long)]
    controller: Option<String>,
    /// Uses a fake controller of its own.
    #[arg(long, conflicts_with = "controller")]
    demo: bool,
    /// The port on 127.0.0.1, or 0 for any.
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// Only builds this package of the workspace for the browser, and prints where it is.
    #[arg(long, value_name = "PACKAGE", exclusive = true)]
    build: Option<String>,
    /// Serves the page as it was last built.
    #[arg(long)]
    no_build: bool,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let args = Args::parse();
    if let Some(package) = &args.build {
        println!("{}", wasm::build(package)?.display());
        return Ok(());
    }
    let config = match &args.controller {
        Some(name) => Some(Store::from_env()?.controller(name)?),
        None if args.demo => None,
        None => Store::from_env()?.current_controller().inspect_err(|why| eprintln!("No controller: {why}")).ok(),
    };
    let files = if args.no_build { wasm::directory(PAGE)? } else { wasm::build(PAGE)? };
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).await;
    let listener = listener.with_context(|| format!("cannot listen on port {}; choose another --port", args.port))?;
    let port = listener.local_addr()?.port();
    println!("Open http://127.0.0.1:{port}");

    let (gateway, _demo) = match config {
        Some(config) => (Gateway { connector: Arc::new(Dialer::new()), target: config.target().clone() }, None),
        None => {
            println!("The controller is a fake. Log in as admin, with the password {}", FakeController::PASSWORD);
            let demo = Demo::start().await?;
            let (connector, target) = (demo.fake.server().connector(), demo.fake.config().target().clone());
            (Gateway { connector, target }, Some(demo))
        }
    };
    let site = Arc::new(Site { files, port, gateway });
    loop {
        tokio::spawn(site.clone().serve(listener.accept().await?.0));
    }
}
