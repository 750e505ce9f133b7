//! Tags and names, against Juju's `names` package.

use juju_api::tags::*;
use serde_json::{Value, json};

use crate::generated::{Readings, compare};

const UUID: &str = "0a1b2c3d-0000-4000-8000-00000000000f";

type Build = fn(&str) -> Option<Tag>;

macro_rules! kinds {
    ($($name:ident: $samples:expr,)*) => {
        [$(($name::KIND, (|id| $name::new(id).ok().map(Tag::from)) as Build, &$samples[..])),*]
    };
}

fn kinds() -> [(&'static str, Build, &'static [&'static str]); 21] {
    kinds! {
        ActionTag: ["7", "120", UUID],
        ApplicationTag: ["db", "my-db2", "a-1b-c"],
        ApplicationOfferTag: [UUID],
        CaasModelTag: [UUID],
        CloudTag: ["aws", "My_cloud.2-a"],
        CloudCredentialTag: ["aws/ann/my_key", "a_b/ann+ci@example.com/k@x+y", "aws/bob@local/key"],
        ControllerTag: ["0", "12", UUID],
        EnvironmentTag: [UUID],
        FilesystemTag: ["3", "0/3", "0/lxd/1/3", "my-db/0/3"],
        IpAddressTag: [UUID],
        MachineTag: ["0", "10/lxd/1", "1/kvm/0/lxd/22"],
        ModelTag: [UUID],
        OperationTag: ["0", "61"],
        PayloadTag: ["web", "Web-2a", UUID],
        RelationTag: ["db:peers", "my-web:db_admin pg:sql-2"],
        SpaceTag: ["dmz", "0", "a-2-b", UUID],
        StorageTag: ["data/0", "my-data/12"],
        SubnetTag: ["4", "100"],
        UnitTag: ["db/0", "my-db2/10"],
        UserTag: ["ann", "A.b+c@example.com", "bob@local"],
        VolumeTag: ["3", "0/3", "0/lxd/1/3", "my-db/0/3"],
    }
}

/// The differences that docs/names-and-syntax.md lists, for an id of this kind.
fn differs_by_intent(kind: &str, id: &str, we_accept: bool) -> bool {
    let is_uuid = |text: &str| ModelTag::new(text).is_ok();
    match (kind, we_accept) {
        // Juju accepts any text that has a UUID somewhere in it.
        ("applicationoffer" | "caasmodel" | "controller" | "environment" | "model", false) => {
            !is_uuid(id) && (0..id.len()).any(|start| id.get(start..start + 36).is_some_and(is_uuid))
        }
        // Forms of other releases.
        ("applicationoffer", true) => ApplicationTag::new(id).is_ok(),
        ("subnet", true) => is_uuid(id),
        _ => false,
    }
}

#[test]
fn ids_become_the_tags_that_juju_makes_only_3_6() {
    for (kind, build, samples) in kinds() {
        // Juju leaves a `+` as it is, and then cannot read its own tag; the next test reads ours.
        let ours = |id: &str| Some(json!(build(id)?.as_str().replace("%2b", "+")));
        let intended = |readings: &Readings| {
            readings.ours.is_some() != readings.jujus.is_some()
                && differs_by_intent(kind, readings.text, readings.ours.is_some())
        };
        compare(kind, samples, ours, intended);
    }
}

#[test]
fn tags_give_the_ids_that_juju_reads_only_3_6() {
    let ours = |text: &str| text.parse::<Tag>().ok().map(|tag| json!([tag.kind(), tag.id()]));
    let intended = |Readings { text, ours, jujus }: &Readings| {
        let (kind, suffix) = text.split_once('-').unwrap_or_default();
        let has_bare_plus = kind == "cloudcred" && suffix.contains('+') && jujus.is_none();
        has_bare_plus || ours.is_some() != jujus.is_some() && differs_by_intent(kind, suffix, ours.is_some())
    };
    for (_, build, ids) in kinds() {
        let tags: Vec<_> = ids.iter().map(|id| build(id).unwrap()).collect();
        let samples: Vec<_> = tags.iter().map(Tag::as_str).collect();
        compare("tag", &samples, ours, intended);
    }
}

#[test]
fn model_names_are_checked_as_juju_does_only_3_6() {
    let ours = |name: &str| check_model_name(name).ok().map(|()| Value::from(name));
    compare("model name", &["shop", "2-a--b-"], ours, |_| false);
}
