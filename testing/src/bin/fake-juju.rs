//! Serves a fake controller on loopback, for tools in any language.

use std::error::Error;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use juju_api_testing::{FakeCharm, FakeController, FakeControllerBuilder};

const USAGE: &str = "\
Serves a fake Juju controller on loopback until it is stopped.

Usage: fake-juju --juju-data DIR [--release 3.6|4.0] [--port PORT] [--charm FILE]...

  --juju-data DIR  Where to write the client store. Give it to your tool as JUJU_DATA
  --release        The Juju to behave as [default: 3.6]
  --port           The port to listen on [default: a free one]
  --charm FILE     A `.charm` to put on its Charmhub, in every channel. It may be repeated";

struct Options {
    builder: FakeControllerBuilder,
    directory: PathBuf,
    charms: Vec<FakeCharm>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    if arguments.iter().any(|argument| argument == "--help" || argument == "-h") {
        println!("{USAGE}");
        return ExitCode::SUCCESS;
    }
    let (error, code) = match parse(arguments) {
        Ok(options) => match serve(options).await {
            Ok(()) => return ExitCode::SUCCESS,
            Err(error) => (error.to_string(), 1),
        },
        Err(error) => (format!("{error}\n\n{USAGE}"), 2),
    };
    eprintln!("error: {error}");
    ExitCode::from(code)
}

fn parse(arguments: Vec<OsString>) -> Result<Options, Box<dyn Error>> {
    let (mut builder, mut directory, mut charms) = (FakeController::builder(), None, Vec::new());
    let mut arguments = arguments.into_iter();
    while let Some(argument) = arguments.next() {
        let argument = argument.to_string_lossy();
        let (option, attached) =
            argument.split_once('=').map_or((&*argument, None), |(it, value)| (it, Some(value.into())));
        let value = || {
            attached.or_else(|| arguments.next()).filter(|it| !it.is_empty()).ok_or(format!("{option} needs a value"))
        };
        match option {
            "--juju-data" => directory = Some(value()?.into()),
            "--charm" => {
                let path = PathBuf::from(value()?);
                charms.push(read_charm(&path).map_err(|error| format!("{}: {error}", path.display()))?);
            }
            "--release" => builder = builder.release(value()?.to_string_lossy().parse()?),
            "--port" => {
                let port = value()?.to_string_lossy().parse().map_err(|_| "--port needs a number up to 65535")?;
                builder = builder.listen(([127, 0, 0, 1], port).into());
            }
            _ => return Err(format!("unknown argument {option:?}").into()),
        }
    }
    Ok(Options { builder, directory: directory.ok_or("--juju-data is required")?, charms })
}

fn read_charm(path: &Path) -> Result<FakeCharm, Box<dyn Error>> {
    if !path.metadata()?.is_file() {
        return Err("it is not a `.charm` file".into());
    }
    Ok(FakeCharm::from_archive(&std::fs::read(path)?)?)
}

async fn serve(Options { builder, directory, charms }: Options) -> Result<(), Box<dyn Error>> {
    let fake = builder.start().await.map_err(|error| format!("cannot listen: {error}"))?;
    charms.into_iter().try_for_each(|charm| fake.publish(charm))?;
    fake.add_model("default")?;
    fake.write_store(&directory)?;
    // Scripts wait for this line. It is no fault if nobody reads it.
    let address = fake.server().addresses().join(" ");
    let _ = writeln!(io::stdout(), "ready at {address}; use JUJU_DATA={}", directory.display());
    std::future::pending().await
}
