//! Makes any call and prints the reply, finding the model as `juju status` does.
//!
//! `cargo run --example call -- ModelManager ListModels '{"tag": "user-admin"}'`

mod support;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use juju_api::{Connection, RawCall, Store};
use serde_json::Value;

/// Makes any call and prints the reply, secrets included.
#[derive(Parser)]
struct Args {
    /// `[controller:][owner/]model`. The default is the CLI's current model.
    #[arg(short, long)]
    model: Option<String>,
    /// The facade's version. The default is the highest that the controller serves.
    #[arg(long, value_name = "N")]
    facade_version: Option<u32>,
    /// Such as `Client`.
    facade: String,
    /// Such as `FullStatus`.
    method: String,
    /// The parameters, as a JSON object.
    json: Option<String>,
}

fn main() -> ExitCode {
    support::run(run(Args::parse()))
}

async fn run(args: Args) -> support::Outcome {
    let params: Value = serde_json::from_str(args.json.as_deref().unwrap_or("{}"))
        .map_err(|error| format!("the parameters are not valid JSON: {error}"))?;
    let mut call = RawCall::new(&args.facade, &args.method).params(params);
    if let Some(version) = args.facade_version {
        call = call.version(version);
    }

    let connection = connect(args.model.as_deref(), &args.facade).await?;
    let reply = connection.call(call).await?;
    connection.close().await;
    Ok(writeln!(io::stdout(), "{reply:#}")?)
}

/// Connects to the model if it serves the facade, and otherwise to its controller.
async fn connect(model: Option<&str>, facade: &str) -> juju_api::Result<Connection> {
    let store = Store::from_env()?;
    let config = match store.model(model.unwrap_or_default()) {
        Ok(config) => config,
        Err(error) if model.is_some() => return Err(error),
        // A user with no current model can still call the controller.
        Err(error) => {
            let controller = store.current_controller()?;
            eprintln!("note: calling the controller, and no model: {error}");
            controller
        }
    };
    let connection = Connection::connect(config).await?;
    if connection.model_tag().is_none() || connection.served_facades().get(facade).is_some() {
        return Ok(connection);
    }
    connection.open_controller().await
}
