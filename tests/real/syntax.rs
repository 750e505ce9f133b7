//! The CLI's small syntaxes, against Juju's Go parsers. The excuses are those of docs/names-and-syntax.md.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use juju_api::types::{Base, Channel, Constraints, OfferUrl, Placement, RelationEnd, StorageDirective};
use serde_json::{Value, json};

use crate::generated::{Readings, compare};

/// Parses and describes, and checks on the way that what is printed reads back the same.
fn reading<T: FromStr + Display + Debug + PartialEq>(describe: fn(T) -> Value) -> impl Fn(&str) -> Option<Value> {
    move |text| {
        let parsed: T = text.parse().ok()?;
        assert_eq!(parsed.to_string().parse().ok().as_ref(), Some(&parsed), "{text:?}");
        Some(describe(parsed))
    }
}

/// Whether we refuse the text, for a reason that holds one of these phrases.
fn is_refused_for<T: FromStr<Err: Display>>(text: &str, phrases: &[&str]) -> bool {
    text.parse::<T>().is_err_and(|error| phrases.iter().any(|phrase| error.to_string().contains(phrase)))
}

#[test]
fn constraints_only_3_6() {
    let samples = [
        "mem=1.5G cores=2",
        "arch=arm64 container=lxd cpu-power=100",
        "root-disk=0.3T root-disk-source=fast mem=2e3",
        "tags=a,^b spaces=dmz,^my-net zones=z1,z2",
        r"instance-type=big\ one instance-role=auto image-id=ami-1",
        "cpu-cores=4 virt-type=kvm allocate-public-ip=true",
        "mem= tags= arch= allocate-public-ip= container=none",
        "mem=7P root-disk=512",
    ];
    let ours = reading(|constraints: Constraints| json!([constraints, constraints.to_string()]));
    let intended = |readings: &Readings| is_refused_for::<Constraints>(readings.text, &["too large", "line break"]);
    compare("constraints", &samples, ours, intended);
}

#[test]
fn placements_only_3_6() {
    let samples = ["3", "10/lxd/0", "lxd:3", "kvm:0/lxd/1", "lxd", "#:2", "zone=z1", "ssh:me@host"];
    let ours = reading(|placement: Placement| json!(placement));
    compare("placement", &samples, ours, |readings| readings.ours.is_none() && readings.text.starts_with(':'));
}

#[test]
fn channels_only_3_6() {
    let samples = ["14", "edge", "14/stable", "beta/fix", "latest/candidate/fix-1"];
    let ours = reading(|channel: Channel| {
        let [track, branch] = [channel.track(), channel.branch()].map(Option::unwrap_or_default);
        json!([track, channel.risk().as_str(), branch, channel.to_string()])
    });
    compare("channel", &samples, ours, |_| false);
}

#[test]
fn bases_only_3_6() {
    let samples = ["ubuntu@24.04", "ubuntu@22.04/edge", "centos@7/stable", "ubuntu@kubernetes"];
    let ours = reading(|base: Base| json!([base.name, base.channel]));
    compare("base", &samples, ours, |readings| readings.ours.is_none() && readings.text.starts_with('@'));
}

#[test]
fn storage_directives_only_3_6() {
    let samples = ["ebs,2,10G", "1.5GiB,ebs-ssd", "3", "100MB,1", "rootfs", "2T,,lxd", "1E"];
    let ours = reading(|directive: StorageDirective| json!([directive.pool, directive.count, directive.size]));
    let intended = |readings: &Readings| is_refused_for::<StorageDirective>(readings.text, &["size is too large"]);
    compare("storage directive", &samples, ours, intended);
}

#[test]
fn relation_ends_only_3_6() {
    let ours = reading(|end: RelationEnd| json!(end.to_string()));
    compare("endpoint", &["db", "my-db2:db_admin", "web:sql-2"], ours, |_| false);
}

#[test]
fn offer_urls_only_3_6() {
    let samples =
        ["shop.db", "ann/shop.my-db", "prod:ann@example.com/shop-2.db", "prod:shop.db:sql", "ann/shop.db:sql"];
    let ours = reading(|url: OfferUrl| {
        let offer = [Some(url.offer()), url.endpoint()].into_iter().flatten().collect::<Vec<_>>().join(":");
        let [controller, owner] = [url.controller(), url.owner()].map(Option::unwrap_or_default);
        json!([controller, owner, url.model(), offer, url.to_string()])
    });
    let intended = |Readings { text, ours, jujus }: &Readings| match (ours, jujus) {
        (None, Some(_)) => is_refused_for::<OfferUrl>(text, &["in the endpoint", "two colons", "in the offer \"\""]),
        (Some(_), None) => {
            text.parse::<OfferUrl>().is_ok_and(|url| url.controller().is_none() && url.endpoint().is_some())
        }
        _ => false,
    };
    compare("offer URL", &samples, ours, intended);
}
