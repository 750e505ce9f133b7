use juju_api::{Deploy, Remove};

use super::files::directory;
use super::twins::Twins;
use super::{EVERY_RELEASE, REFUSED, row};
use crate::operations::support::{PATIENCE, eventually};

const WRONG_ARCHITECTURE: &str = "the CLI deploys a charm to machines that cannot run it";

#[tokio::test]
async fn the_platform_of_a_file() {
    let rows = [
        row("deploy ./db.charm APP", "charm=local:db base=22.04 arch=amd64 units=1 on=new"),
        row("deploy ./db.charm APP --base ubuntu@20.04", "base=20.04"),
        row("deploy ./bionic-focal.charm APP", "base=20.04").on(2, "base=18.04"),
        row("deploy ./bionic-focal.charm APP --base ubuntu@18.04", REFUSED).on(2, "base=18.04"),
        row("deploy ./bionic-focal.charm APP --base ubuntu@22.04", REFUSED),
        row("deploy ./bionic-focal.charm APP --base ubuntu@22.04 --force", "base=22.04"),
        row("deploy ./series.charm APP", "base=20.04").on(2, "base=14.04").on(4, REFUSED),
        row("deploy ./impish-jammy.charm APP", "base=22.04"),
        row("deploy ./jammy-noble.charm APP", "base=24.04").not_on(2),
        row("deploy ./xenial.charm APP", REFUSED).on(2, "base=16.04"),
        row("deploy ./xenial.charm APP --force", REFUSED).on(2, "base=16.04"),
        row("deploy ./jammy-noble.charm APP --to 0", "base=22.04 on=0")
            .not_on(2)
            .differs(&[3, 4], "the CLI chooses a file's base without looking at the machine"),
        row("deploy ./db.charm APP --constraints image-id=golden", REFUSED),
        row("deploy ./db.charm APP --constraints arch=arm64", "arch=arm64 needs-arch=arm64"),
        row("deploy ./aarch.charm APP --constraints arch=arm64", "arch=arm64"),
        row("deploy ./arm.charm APP", "arch=arm64 needs-arch=arm64").differs(EVERY_RELEASE, WRONG_ARCHITECTURE),
        row("deploy ./arm.charm APP --constraints arch=amd64", REFUSED).differs(EVERY_RELEASE, WRONG_ARCHITECTURE),
    ];
    Twins::new().await.check(rows).await;
}

#[tokio::test]
async fn the_contents_of_a_file() {
    const STRICT_YAML: &str = "the YAML library has no setting that allows this form in the metadata";
    let rows = [
        row("deploy ./host-disk.charm APP", REFUSED).on(4, "units=1"),
        row("deploy ./host-disk.charm APP --force", "units=1"),
        row("deploy ./host-limits.charm APP", REFUSED).on(4, "units=1"),
        row("deploy ./usb.charm APP", "units=1"),
        row("deploy ./future.charm APP", REFUSED),
        row("deploy ./assumes.charm APP", REFUSED),
        row("deploy ./assumes.charm APP --force", "units=1"),
        row("deploy ./image.charm APP", "units=1 app=missing"),
        row("deploy ./odd-config.charm APP", "port=1 greeting=it's"),
        row("deploy ./odd-actions.charm APP", "units=1"),
        row("deploy ./odd-metadata.charm APP", "units=1"),
        row("deploy ./odd-revision.charm APP", "revision=123").on(4, "charm=local:counted"),
        row("deploy local:counted-123 APP", "revision=123").not_on(2).not_on(4),
        row("deploy local:counted-0 APP", "charm=local:counted").not_on(2).not_on(3),
        row("deploy local:jammy/counted-123 APP", "revision=123").not_on(3).not_on(4),
        row("deploy ./odd-comment.charm APP", REFUSED).differs(EVERY_RELEASE, STRICT_YAML),
        row("deploy ./odd-escape.charm APP", REFUSED).differs(EVERY_RELEASE, STRICT_YAML),
        row("deploy ./bad-config.charm APP", REFUSED),
        row("deploy ./bad-revision.charm APP", REFUSED),
    ];
    Twins::new().await.check(rows).await;
}

#[tokio::test]
async fn the_flags_for_a_file() {
    let rows = [
        row("deploy ./db.charm APP -n 2 --to 1,0", "units=2 on=0 on=1"),
        row("deploy ./db.charm APP -n 2 --to lxd:0", "on=0/lxd on=new"),
        row("deploy ./db.charm APP --to 0,", REFUSED),
        row("deploy ./db.charm APP --to 99", REFUSED),
        row("deploy ./db.charm APP --to 0,1", REFUSED).differs(EVERY_RELEASE, "the CLI ignores surplus placements"),
        row("deploy ./db.charm APP -n 0", "units=0").differs(EVERY_RELEASE, "the CLI insists on a unit"),
        row("deploy ./db.charm APP --dry-run", "absent").differs(EVERY_RELEASE, "the CLI deploys a file all the same"),
        row("deploy ./logger.charm APP -n 1", "units=0")
            .differs(&[4], "the CLI gives a local subordinate no architecture"),
        row("deploy ./logger.charm APP -n 2", REFUSED),
        row("deploy ./logger.charm APP --to 0", REFUSED),
        row("deploy ./db.charm APP --trust --config ratio=0.5", "trust=true ratio=0.5")
            .differs(&[4], "the CLI cannot set a float option of a local charm"),
        row("deploy ./db.charm APP --config options.yaml --config port=1", "port=1 debug=true greeting=it's"),
        row("deploy ./db.charm APP --config options.yaml --config ratio=0.5", "port=16 ratio=0.5")
            .differs(&[4], "the CLI cannot set a float option of a local charm"),
        row("deploy ./db.charm APP --config typo.yaml", REFUSED),
        row("deploy ./db.charm APP --config absent.yaml", REFUSED),
        row("deploy ./full.charm APP --resource theme=./theme.zip", "theme=upload-4"),
        row("deploy ./full.charm APP --resource them=./theme.zip", REFUSED),
        row("deploy ./full.charm APP --storage data=cloud,2,1G", "storage=data/0 storage=data/1"),
        row("deploy ./full.charm APP --storage data=cloud --to lxd:0", REFUSED),
        row("deploy ./full.charm APP --storage data=1G --to lxd:0", REFUSED),
        row("deploy ./full.charm APP --bind beta --bind sql=alpha", "bind:admin=beta bind:sql=alpha")
            .differs(EVERY_RELEASE, "the CLI keeps only the last `--bind`, and takes several in one"),
        row("deploy ./full.charm APP --bind sql=beta", "bind:admin=alpha bind:sql=beta"),
        row("deploy ./full.charm APP --bind sql=nowhere", REFUSED),
        row("deploy ./gpu.charm APP --device miner=2,gpu,kind=fast", "units=1"),
        row("deploy ./gpu.charm APP --device miner=0,gpu", REFUSED),
    ];
    Twins::new().await.check(rows).await;
}

#[tokio::test]
async fn from_charmhub() {
    let rows = [
        row("deploy db APP", "charm=ch:db revision=1 channel=latest/stable base=22.04 theme=revision-1"),
        row("deploy ch:db APP --base ubuntu@20.04", "revision=2 base=20.04"),
        row("deploy db APP --channel 14/edge", "revision=4 channel=14/edge"),
        row("deploy db APP --channel 14/edge --revision 3", "revision=3 channel=14/edge"),
        row("deploy db APP --revision 3", REFUSED),
        row("deploy db APP --channel 15/edge", REFUSED),
        row("deploy db APP --dry-run", "absent"),
        row("deploy db APP --resource theme=2", "theme=revision-2"),
        row("deploy db APP --resource theme=./theme.zip --trust", "theme=upload-4 trust=true"),
        row("deploy db APP --config options.yaml", "port=16 debug=true greeting=it's"),
        row("deploy db APP --resource them=2", REFUSED).differs(&[3, 4], "the CLI ignores an unknown resource"),
        row("deploy db APP --to 0", "on=0").differs(&[3, 4], "the CLI refuses a machine that has not started"),
        row("deploy logger APP -n 1", "units=0"),
        row("deploy logger APP -n 2", REFUSED).differs(&[3, 4], "the CLI ignores a subordinate's units"),
        // Juju 2.9 stumbles over a release for 24.04, which it does not know.
        row("deploy proxy APP", "revision=10 base=22.04").on(2, REFUSED).on(4, "revision=11 base=24.04"),
        row("deploy proxy APP --constraints arch=arm64", "revision=12 base=22.04 arch=arm64")
            .on(2, REFUSED)
            .on(4, "revision=13 base=24.04 arch=arm64"),
        row("deploy proxy APP --channel stable --revision 12", REFUSED).differs(&[2, 3], WRONG_ARCHITECTURE),
        row("deploy proxy APP --channel stable --revision 12 --constraints arch=arm64", "revision=12 arch=arm64"),
        row("deploy relic APP", REFUSED).on(2, "base=16.04"),
    ];
    Twins::new().await.check(rows).await;
}

/// The older servers, which have no agents, never settle after these rows.
#[tokio::test]
async fn storage_that_another_unit_left_only_4_1() {
    let twins = Twins::new().await;
    for model in [&twins.for_cli.model, &twins.for_crate.model] {
        let deploy = Deploy::local(directory().join("full.charm")).storage("data", "cloud,2,1G").to("0");
        let first = model.deploy(deploy).await.unwrap();
        eventually("a volume", async || model.status().await.unwrap().volumes.pop()).await;
        first.remove(Remove::new().wait(PATIENCE)).await.unwrap();
    }
    let rows = [
        row("deploy ./full.charm APP --attach-storage data/0 -n 2", REFUSED),
        row("deploy ./full.charm APP --attach-storage data", REFUSED),
        row("deploy ./full.charm APP --attach-storage data/9", REFUSED),
        row("deploy ./full.charm APP --attach-storage data/0", "storage=data/0"),
        row("deploy ./full.charm APP ; add-unit APP --attach-storage data/1", "units=2 storage=data/1"),
    ];
    twins.check(rows).await;
}
