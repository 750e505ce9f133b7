//! Times `juju deploy` and this crate on one bundle, with made-up charms, against one of Juju's own servers.
//!
//! docs/bundles.md has the command.

#[allow(dead_code)]
#[path = "../tests/operations/shared/support/charm.rs"]
mod charm;
#[path = "race/src/delay.rs"]
mod delay;
#[path = "../tests/real/charmhub/http.rs"]
mod http;
#[allow(dead_code)]
#[path = "../tests/real/server.rs"]
mod server;
#[path = "../tests/real/bundles/site.rs"]
mod site;
#[path = "../tests/real/bundles/stand_ins.rs"]
mod stand_ins;

use std::path::PathBuf;
use std::time::Duration;

use clap::Parser;
use juju_api::Model;
use juju_api::bundle::Bundle;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::Instant;

use self::charm::TestCharm;
use self::server::server;
use self::site::Site;

#[derive(Parser)]
struct Args {
    bundle: PathBuf,
    /// The round trips to the controller to measure with, in milliseconds.
    #[arg(long, value_delimiter = ',', default_value = "0,20")]
    round_trips: Vec<u64>,
    #[arg(long, default_value_t = 3)]
    rounds: usize,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let path = std::path::absolute(&args.bundle)?;
    let flat = stand_ins::flatten(&Bundle::read(&path)?);
    for round_trip in args.round_trips {
        let (mut theirs, mut ours) = (Vec::new(), Vec::new());
        let address = distant(Duration::from_millis(round_trip)).await?;
        for round in 0..args.rounds {
            // The CLI learns the controller's own address at login, so each run starts with a new store.
            let site = Site::new(&flat, stand_ins::charms(&flat), &address).await;
            let [for_cli, for_crate] = ["cli", "crate"].map(|side| format!("{side}-ms{round_trip}-round{round}"));
            site.add_model(&for_cli).await;
            site.add_model(&for_crate).await;

            let start = Instant::now();
            let model = Model::connect(site.store().model(&for_crate)?).await?;
            model.plan(Bundle::read(&path)?).await?.apply().await?;
            ours.push(start.elapsed().as_secs_f64());

            let start = Instant::now();
            site.deploy(&for_cli, [&path]).await.map_err(anyhow::Error::msg)?;
            theirs.push(start.elapsed().as_secs_f64());
        }
        let (theirs, ours) = (median(theirs), median(ours));
        println!("round trip {round_trip} ms: the CLI {theirs:.2} s, juju-api {ours:.2} s, ratio {:.1}", theirs / ours);
    }
    Ok(())
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Returns an address that leads to the controller with this round trip.
async fn distant(round_trip: Duration) -> std::io::Result<String> {
    if round_trip.is_zero() {
        return Ok(server().address.clone());
    }
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let address = listener.local_addr()?.to_string();
    tokio::spawn(async move {
        while let (Ok((near, _)), Ok(far)) = (listener.accept().await, TcpStream::connect(&server().address).await) {
            tokio::spawn(async move { delay::join(near, far, round_trip, &Default::default()).await });
        }
    });
    Ok(address)
}
