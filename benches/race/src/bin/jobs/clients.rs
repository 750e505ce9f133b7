//! Each job, as a user of each client would write it. tests/interop/python/jobs.py has those in Python.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use juju_api::{Deploy, Model, Store, Wait};
use tokio::process::Command;

pub const CLIENTS: [&str; 4] = ["juju-api", "the CLI", "jubilant", "python-libjuju"];
pub const ACTIONS: usize = 20;
pub const UNITS: u32 = 3;
const ALL_ACTIVE: &str =
    r#"len(units) == 3 && forEach(units, unit => unit.workload-status == "active" && unit.agent-status == "idle")"#;

/// The script of the CLI's user, who has `$1` as the charm and then the models.
fn script(job: &str) -> String {
    match job {
        "status" => r#"shift; for model; do juju status -m "$model" --format json; done"#.to_owned(),
        "deploy" => format!(
            r#"juju deploy -m "$2" "$1" -n {UNITS} --base ubuntu@22.04; juju wait-for application -m "$2" job --query '{ALL_ACTIVE}'"#
        ),
        _ => format!(r#"for _ in $(seq {ACTIONS}); do juju run -m "$2" job/0 backup; done"#),
    }
}

pub struct Clients {
    pub python: PathBuf,
    pub charm: PathBuf,
}

impl Clients {
    /// Does a job in a new process.
    pub async fn run(&self, client: &str, job: &str, models: &[String], proxy: &str) -> Result<()> {
        let (program, arguments) = match client {
            "juju-api" => (env::current_exe()?, vec![job.to_owned()]),
            "the CLI" => ("sh".into(), vec!["-ec".to_owned(), script(job), "sh".to_owned()]),
            _ => (self.python.clone(), ["tests/interop/python/jobs.py", client, job].map(String::from).into()),
        };
        let cli = PathBuf::from(env::var_os("JUJU_INTEROP_CLI").context("run this with `cargo xtask bench jobs`")?);
        let path = format!("{}:{}", cli.with_file_name("").display(), env::var("PATH")?);
        let mut command = Command::new(program);
        command.args(arguments).arg(&self.charm).args(models).env("PATH", path).env("https_proxy", proxy);
        let output =
            command.stdout(Stdio::null()).stderr(Stdio::piped()).kill_on_drop(true).spawn()?.wait_with_output().await?;
        ensure!(output.status.success(), "{client} failed at {job}: {}", String::from_utf8_lossy(&output.stderr));
        Ok(())
    }
}

pub async fn ours(job: &str, charm: &Path, models: &[String]) -> Result<()> {
    let store = Store::from_env()?;
    let in_model = async |name: &String| {
        let model = Model::connect(store.model(name)?).await?;
        match job {
            "status" => drop(model.status().await?),
            "deploy" => {
                let deployed = model.deploy(Deploy::local(charm).units(UNITS).base("ubuntu@22.04")).await?;
                model.wait(Wait::active([&deployed])).await?;
            }
            _ => {
                for _ in 0..ACTIONS {
                    model.unit("job/0")?.run("backup").await?;
                }
            }
        }
        anyhow::Ok(())
    };
    try_join_all(models.iter().map(in_model)).await.map(drop)
}
