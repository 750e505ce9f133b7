//! Every bundle and overlay in the directories of a folder: `samples`, or the one that `JUJU_BUNDLES` names.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use juju_api::bundle::{Bundle, PlanOptions};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::facts::facts;
use super::site::Site;
use super::stand_ins::{self, entries, flatten};
use crate::server::{Release, server};
use crate::support::unique;

fn children(directory: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(directory).into_iter().flatten().map(|entry| entry.unwrap().path());
    Vec::from_iter(BTreeSet::from_iter(paths))
}

#[tokio::test]
async fn each_bundle_gives_the_model_that_the_cli_gives() {
    let folder = env::var_os("JUJU_BUNDLES").map_or("tests/real/bundles/samples".into(), PathBuf::from);
    let (mut compared, mut differences) = (0, Vec::new());
    for directory in children(&folder).iter().filter(|path| path.is_dir()) {
        let copy = copy_for_machines(directory);
        for files in cases(copy.path()) {
            let names: Vec<_> = files.iter().map(|path| path.file_name().unwrap().to_string_lossy()).collect();
            let name = format!("{}: {}", directory.file_name().unwrap().display(), names.join(" + "));
            match Bundle::read_with_overlays(&files[0], &files[1..]) {
                // The project's own samples must all be read.
                Err(error) if folder.ends_with("bundles/samples") => panic!("{name}: {error}"),
                Err(error) => println!("{name}: refused: {error}"),
                Ok(bundle) if !suits_release(&bundle) => {
                    println!("{name}: skipped, since it has no series that Juju 2 knows")
                }
                Ok(bundle) => {
                    let outcome = compare(&bundle, &files).await;
                    println!("{name}: {}", outcome.as_ref().unwrap_or_else(|difference| difference));
                    differences.extend(outcome.err().map(|_| name));
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 0 && differences.is_empty(), "of {compared} bundles, these differ: {differences:#?}");
}

/// The servers have no cluster, so a bundle for Kubernetes goes on machines.
fn copy_for_machines(directory: &Path) -> TempDir {
    let copy = TempDir::new().unwrap();
    for path in children(directory).iter().filter(|path| path.is_file()) {
        let text = fs::read_to_string(path).unwrap().replace("bundle: kubernetes", "");
        // The CLI of Juju 4 ignores a series, and only the bundle's own can be made up for.
        let is_ignored = |line: &&str| server().release == Release::Juju4 && line.starts_with("    series:");
        let text: String = text.split_inclusive('\n').filter(|line| !is_ignored(line)).collect();
        fs::write(copy.path().join(path.file_name().unwrap()), text).unwrap();
    }
    copy
}

/// Returns each bundle alone, and each overlay with the first bundle that it fits best.
fn cases(directory: &Path) -> Vec<Vec<PathBuf>> {
    let files = children(directory).into_iter().filter(|path| path.extension().is_some_and(|it| it == "yaml"));
    let (mut bundles, overlays): (Vec<_>, Vec<_>) = files.partition(|path| Bundle::read(path).is_ok());
    if bundles.is_empty() && !overlays.is_empty() {
        bundles.push(bundle_for(&overlays, directory));
    }
    let with_bundle = |overlay: &PathBuf| {
        let faults = |bundle: &&PathBuf| {
            Bundle::read_with_overlays(bundle, [overlay]).err().map(|it| it.to_string().lines().count())
        };
        vec![bundles.iter().min_by_key(faults).unwrap().clone(), overlay.clone()]
    };
    bundles.iter().map(|bundle| vec![bundle.clone()]).chain(overlays.iter().map(with_bundle)).collect()
}

/// Writes a bundle with the applications that these overlays expect.
fn bundle_for(overlays: &[PathBuf], directory: &Path) -> PathBuf {
    let mut applications = json!({});
    for overlay in overlays {
        let overlay: Value = serde_saphyr::from_str(&fs::read_to_string(overlay).unwrap()).unwrap();
        let ends = overlay["relations"].as_array().into_iter().flatten().flat_map(|ends| [&ends[0], &ends[1]]);
        let related = ends.filter_map(|end| end.as_str()?.split(':').next());
        for name in entries(&overlay["applications"]).map(|(name, _)| name.as_str()).chain(related) {
            if overlay["applications"][name]["charm"].is_null() {
                applications[name] = json!({"charm": name, "scale": 1});
            }
        }
    }
    let path = directory.join("made-up.yaml");
    fs::write(&path, json!({"applications": applications}).to_string()).unwrap();
    path
}

fn suits_release(bundle: &Bundle) -> bool {
    server().release != Release::Juju2 || matches!(flatten(bundle)["series"].as_str(), Some("focal" | "jammy"))
}

async fn compare(bundle: &Bundle, files: &[PathBuf]) -> Result<String, String> {
    let flat = flatten(bundle);
    let (site, name) = (Site::new(&flat, stand_ins::charms(&flat), &server().address).await, unique("cli"));
    let (theirs, ours) = (site.add_model(&name).await, site.add_model(&unique("crate")).await);
    let overlays = files[1..].iter().flat_map(|overlay| [Path::new("--overlay"), overlay]);
    let apply = async {
        let plan = ours.plan(bundle).await?;
        let steps = plan.steps().len();
        plan.apply().await.map(|_| steps)
    };
    let (deployed, steps) = tokio::join!(site.deploy(&name, overlays.chain([&*files[0]])), apply);
    if let (Err(complaint), Err(error)) = (&deployed, &steps)
        && env::var_os("JUJU_BUNDLES").is_some()
        && error.kind() == juju_api::ErrorKind::InvalidInput
    {
        return Ok(format!("refused by both: {error}; {complaint}"));
    }
    let steps = steps.map_err(|error| format!("this crate failed: {error}"))?;
    deployed.map_err(|complaint| format!("the CLI failed: {complaint}"))?;
    for (side, model) in [("this crate", &ours), ("the CLI", &theirs)] {
        let plan = model.plan(PlanOptions::new(bundle).prune()).await.map_err(|error| error.to_string())?;
        if !plan.is_empty() {
            return Err(format!("after {side}, a plan has:\n{plan}"));
        }
    }
    let (theirs, ours) = tokio::join!(facts(&theirs), facts(&ours));
    if ours != theirs {
        let only = |one: &BTreeSet<String>, other| Vec::from_iter(one.difference(other).take(8).cloned());
        return Err(format!("only this crate: {:#?}\nonly the CLI: {:#?}", only(&ours, &theirs), only(&theirs, &ours)));
    }
    Ok(format!("the same in {} facts; {steps} steps, and then none", ours.len()))
}
