//! What the examples share: choosing a model, and reporting a failure.

#![allow(dead_code, reason = "no one example needs all of it")]

mod demo;

use std::error::Error;
use std::io;
use std::process::ExitCode;

use juju_api::{Controller, Model, Store};

use self::demo::Demo;

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Runs an example, and prints its error if it has one.
#[tokio::main(flavor = "current_thread")]
pub async fn run(example: impl Future<Output = Outcome>) -> ExitCode {
    match example.await {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has seen enough.
        Err(error) if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

// The options that say where to connect.
#[derive(clap::Args)]
pub struct Target {
    /// `[controller:][owner/]model`. The default is the CLI's current model.
    #[arg(short, long)]
    pub model: Option<String>,
    /// Uses a fake controller of its own, with the models `demo` and `staging`.
    #[arg(long)]
    pub demo: bool,
}

impl Target {
    pub async fn open(&self) -> Outcome<Session> {
        let demo = if self.demo { Some(Demo::start().await?) } else { None };
        Ok(Session { model: self.model.clone().unwrap_or_default(), demo })
    }
}

/// The demo's controller runs for as long as this lives.
pub struct Session {
    model: String,
    demo: Option<Demo>,
}

impl Session {
    pub async fn model(&self) -> Outcome<Model> {
        let config = match &self.demo {
            Some(demo) => demo.fake.config().model(if self.model.is_empty() { "demo" } else { &self.model }),
            None => Store::from_env()?.model(&self.model)?,
        };
        Ok(Model::connect(config).await?)
    }

    /// The controller that `-m` names before its colon, or else the current one.
    pub async fn controller(&self) -> Outcome<Controller> {
        let config = match (&self.demo, self.model.split_once(':')) {
            (Some(demo), _) => demo.fake.config(),
            (None, Some((controller, _))) => Store::from_env()?.controller(controller)?,
            (None, None) => Store::from_env()?.current_controller()?,
        };
        Ok(Controller::connect(config).await?)
    }
}
