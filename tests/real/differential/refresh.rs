use super::twins::Twins;
use super::{EVERY_RELEASE, REFUSED, Row, row};

const UNCHANGED: &str = "refused greeting=hello";

/// Refreshes an application that runs `full.charm`, whose next revision has the option `colour`.
pub fn of_a_file(flags: &str, right: &'static str) -> Row {
    row(format!("deploy ./full.charm APP -n 0 --resource theme=./options.yaml ; refresh APP {flags}").trim_end(), right)
}

fn of_charmhubs(flags: &str, right: &'static str) -> Row {
    row(format!("deploy db APP -n 0 --channel 14/stable ; refresh APP {flags}").trim_end(), right)
}

#[tokio::test]
async fn an_application_from_a_file() {
    const LOSES_CONFIG: &str = "the CLI sends options with the charm, where Juju 4 ignores them";
    const ONLY_A_FILE: &str = "the CLI of Juju 2 takes options only from a file";
    let rows = [
        of_a_file("", UNCHANGED),
        of_a_file("--path ./next.charm --force-units", "colour=red"),
        of_a_file("--path ./web.charm", UNCHANGED),
        of_a_file("--path ./next.charm --revision 1", UNCHANGED),
        of_a_file("--path ./next.charm --config port=1", "port=1")
            .differs(&[2], ONLY_A_FILE)
            .differs(&[4], LOSES_CONFIG),
        of_a_file("--path ./next.charm --config plain.yaml --config port=1", "port=1 debug=true")
            .differs(&[2], ONLY_A_FILE)
            .differs(&[4], LOSES_CONFIG),
        of_a_file("--path ./next.charm --trust", "trust=true").not_on(2).differs(&[4], LOSES_CONFIG),
        of_a_file("--path ./next.charm --resource theme=./theme.zip", "theme=upload-4"),
        of_a_file("--path ./next.charm --storage data=cloud,1G", "colour=red"),
        of_a_file("--path ./next.charm --bind beta", "bind:admin=beta bind:sql=beta"),
        of_a_file("--path ./next.charm --bind sql=nowhere", UNCHANGED),
        of_a_file("--path ./next-focal.charm", UNCHANGED).differs(&[4], "the CLI does not check the base"),
        of_a_file("--path ./next-focal.charm --force-base", "colour=red base=22.04"),
        of_a_file("--path ./next-arm.charm", UNCHANGED)
            .differs(EVERY_RELEASE, "the CLI gives units a charm that they cannot run"),
        row("deploy ./db.charm APP -n 0 ; refresh APP --path ./host-disk.charm", REFUSED).on(4, "units=0"),
        row("deploy ./db.charm APP -n 0 ; refresh APP --path ./host-disk.charm --force", "units=0"),
        // Juju 4.1 does not find Charmhub's `db-3` in this model, for either client.
        row(
            "deploy ./themed.charm APP -n 0 ; refresh APP --switch db --channel 14/stable --resource theme=3",
            "charm=ch:db revision=3",
        )
        .not_on(4),
        row("deploy ./themed.charm APP -n 0 ; refresh APP --channel 14/stable", "charm=ch:db theme=revision-3")
            .not_on(4)
            .differs(&[2, 3], "the CLI needs `--switch` to go back to Charmhub"),
    ];
    Twins::new().await.check(rows).await;
}

#[tokio::test]
async fn an_application_from_charmhub() {
    let rows = [
        of_charmhubs("", "revision=3 channel=14/stable"),
        of_charmhubs("--channel edge", "revision=4 channel=14/edge theme=revision-4"),
        of_charmhubs("--channel 15/edge", UNCHANGED),
        of_charmhubs("--revision 1", "revision=1 channel=14/stable"),
        of_charmhubs("--resource theme=2", "theme=revision-2"),
        of_charmhubs("--switch proxy --channel latest/stable", "charm=ch:proxy revision=10"),
        of_charmhubs("--switch absent", UNCHANGED),
        // The CLI of 4.1 fails here, over the endpoints' bindings.
        of_charmhubs("--path ./next.charm", "charm=local:db colour=red").not_on(4),
        of_charmhubs("--channel latest/stable --base ubuntu@20.04 --force-base", "revision=2").not_on(2),
        of_charmhubs("--config plain.yaml", "port=16")
            .differs(EVERY_RELEASE, "the CLI drops the options if the charm is up to date"),
    ];
    Twins::new().await.check(rows).await;
}
