//! Turns a command line into calls of this crate, as docs/from-the-cli.md says to.

use juju_api::{AddMachine, AddModel, AddUnits, Consume, Deploy, Expose, Refresh, Result};

use super::files::directory;
use super::twins::Side;

const SWITCHES: [&str; 6] = ["--dry-run", "--force", "--force-base", "--force-units", "--trust", "--trust=false"];

type Flags<'a> = Vec<(&'a str, &'a str)>;

fn parse<'a>(words: &[&'a str]) -> (Vec<&'a str>, Flags<'a>) {
    let (mut arguments, mut flags, mut words) = (Vec::new(), Vec::new(), words.iter().copied());
    while let Some(word) = words.next() {
        match word {
            _ if SWITCHES.contains(&word) => flags.push((word, "")),
            _ if word.starts_with('-') => flags.push((word, words.next().unwrap())),
            _ => arguments.push(word),
        }
    }
    (arguments, flags)
}

/// The flags that `deploy` and `refresh` share, which return the builder.
macro_rules! charm_flag {
    ($builder:ident, $flag:ident, $value:ident) => {
        match ($flag, $value.split_once('=')) {
            ("--base", _) => $builder.base($value),
            ("--bind", pair) => $builder.bind(pair.unzip().0.unwrap_or(""), pair.unzip().1.unwrap_or($value)),
            ("--channel", _) => $builder.channel($value),
            ("--config", Some((key, value))) => $builder.config(key, value),
            ("--config", None) => $builder.config_file(directory().join($value)),
            ("--force", _) => $builder.force(),
            ("--resource", Some((name, source))) => match source.parse() {
                Ok(revision) => $builder.resource_revision(name, revision),
                Err(_) if source.starts_with('.') => $builder.resource_file(name, directory().join(source)),
                Err(_) => $builder.resource_image(name, source),
            },
            ("--revision", _) => $builder.revision($value.parse().unwrap()),
            ("--storage", Some((name, directive))) => $builder.storage(name, directive),
            _ => panic!("no method for {}", $flag),
        }
    };
}

fn deploy(charm: &str, flags: Flags<'_>) -> Deploy {
    let deploy = if charm.starts_with('.') { Deploy::local(directory().join(charm)) } else { Deploy::new(charm) };
    flags.into_iter().fold(deploy, |deploy, (flag, value)| match flag {
        "--attach-storage" => deploy.attach_storage(value),
        "--constraints" => deploy.constraints(value),
        "--device" => deploy.device(value.split_once('=').unwrap().0, value.split_once('=').unwrap().1),
        "--dry-run" => deploy.dry_run(),
        "-n" => deploy.units(value.parse().unwrap()),
        "--to" => deploy.to(value),
        "--trust" => deploy.trust(),
        _ => charm_flag!(deploy, flag, value),
    })
}

/// `--path` and `--switch` must come first.
fn refresh(flags: Flags<'_>) -> Refresh {
    flags.into_iter().fold(Refresh::new(), |refresh, (flag, value)| match flag {
        "--force-base" => refresh.force_base(),
        "--force-units" => refresh.force_units(),
        "--path" => Refresh::local(directory().join(value)),
        "--switch" => Refresh::switch(value),
        "--trust" | "--trust=false" => refresh.trust(flag == "--trust"),
        _ => charm_flag!(refresh, flag, value),
    })
}

/// `-n` must come first.
fn add_units(flags: Flags<'_>) -> AddUnits {
    flags.into_iter().fold(AddUnits::new(1), |units, (flag, value)| match flag {
        "--attach-storage" => units.attach_storage(value),
        "-n" => AddUnits::new(value.parse().unwrap()),
        "--to" => units.to(value),
        _ => panic!("no method for {flag}"),
    })
}

fn add_machines(placement: &[&str], flags: Flags<'_>) -> (u32, AddMachine) {
    let machine = placement.iter().fold(AddMachine::new(), AddMachine::to);
    flags.into_iter().fold((1, machine), |(count, machine), (flag, value)| match flag {
        "--base" => (count, machine.base(value)),
        "--constraints" => (count, machine.constraints(value)),
        "--disks" => (count, machine.disk(value)),
        "-n" => (value.parse().unwrap(), machine),
        _ => panic!("no method for {flag}"),
    })
}

fn add_model(name: &str, cloud: &[&str], flags: Flags<'_>) -> AddModel {
    let model = cloud.iter().copied().fold(AddModel::new(name), AddModel::cloud);
    flags.into_iter().fold(model, |model, (flag, value)| match (flag, value.split_once('=')) {
        ("--config", Some((key, value))) => model.config(key, value),
        ("--config", None) => model.config_file(directory().join(value)),
        ("--credential", _) => model.credential(value),
        ("--owner", _) => model.owner(value),
        _ => panic!("no method for {flag}"),
    })
}

pub async fn run(Side { controller, model, .. }: &Side, command: &[&str]) -> Result<()> {
    let (arguments, flags) = parse(command);
    let list = |wanted| flags.iter().filter(move |(flag, _)| *flag == wanted).flat_map(|(_, value)| value.split(','));
    match arguments[..] {
        ["deploy", charm, name] => model.deploy(deploy(charm, flags).name(name)).await.map(drop),
        ["refresh", name] => model.application(name)?.refresh(refresh(flags)).await.map(drop),
        ["add-unit", name] => model.application(name)?.add_units(add_units(flags)).await.map(drop),
        ["add-machine", ref placement @ ..] => {
            let (count, machine) = add_machines(placement, flags);
            model.add_machines(count, machine).await.map(drop)
        }
        ["integrate", one, other] => model.integrate_via(one, other, list("--via")).await.map(drop),
        ["consume", url, ref alias @ ..] => {
            model.consume(alias.iter().copied().fold(Consume::new(url), Consume::alias)).await.map(drop)
        }
        ["add-model", name, ref cloud @ ..] => controller.add_model(add_model(name, cloud, flags)).await.map(drop),
        ["expose", name] => {
            model
                .application(name)?
                .expose(list("--endpoints").fold(Expose::new().to_everyone(), Expose::endpoint))
                .await
        }
        ["unexpose", name] => model.application(name)?.unexpose_endpoints(list("--endpoints")).await,
        _ => panic!("no method for {command:?}"),
    }
}
