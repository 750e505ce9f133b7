//! Seeded combinations of flags, none of which is known to differ by itself.

use fastrand::Rng;

use super::refresh::of_a_file;
use super::twins::{Twins, WHATEVER};
use super::{Row, row};

const SEED: u64 = 15;

/// Each list holds alternatives.
const FOR_ANY_CHARM: &[&[&str]] = &[
    &["--base ubuntu@20.04", "--base ubuntu@22.04"],
    &["--constraints mem=2G", "--constraints cores=2", "--constraints arch=amd64"],
    &["--config port=1", "--config greeting=", "--config debug=true", "--config port=many", "--config options.yaml"],
    &["--resource theme=./theme.zip"],
    &["--bind beta", "--bind sql=beta"],
    &["--trust"],
    &["--force"],
];
const FOR_A_FILE: &[&[&str]] = &[
    &["-n 2", "--to 0", "-n 3 --to 1,0", "--to lxd:1", "-n 2 --to lxd"],
    &["--storage data=cloud", "--storage data=cloud,2,1G", "--storage data=cloud,3"],
];
const FOR_CHARMHUB: &[&[&str]] =
    &[&["-n 2", "--to lxd:1"], &["--channel stable", "--channel 14/edge", "--channel 14/beta --revision 4"]];
const FOR_A_REFRESH: &[&[&str]] = &[
    &["--resource theme=./theme.zip"],
    &["--bind beta", "--bind admin=beta", "--bind http=beta"],
    &["--storage data=cloud,2"],
    &["--force-units"],
    &["--force-base"],
];

fn flags(random: &mut Rng, lists: &[&[&[&str]]]) -> String {
    let chosen = lists.concat().into_iter().filter_map(|list| random.choice(list).filter(|_| random.u8(..5) < 2));
    chosen.map(|flag| format!(" {flag}")).collect()
}

#[tokio::test]
async fn combinations_of_flags() {
    let (mut random, mut files, mut charmhub) = (Rng::with_seed(SEED), Vec::new(), Vec::new());
    for _ in 0..10 {
        files.push(row(
            format!("deploy ./full.charm APP{}", flags(&mut random, &[FOR_ANY_CHARM, FOR_A_FILE])),
            WHATEVER,
        ));
        charmhub.push(row(format!("deploy db APP{}", flags(&mut random, &[FOR_ANY_CHARM, FOR_CHARMHUB])), WHATEVER));
        files.push(of_a_file(&format!("--path ./next.charm{}", flags(&mut random, &[FOR_A_REFRESH])), WHATEVER));
    }
    // In separate models, since Juju 4.1 mixes up a file and a Charmhub charm with the same name and revision.
    let check = async |rows: Vec<Row>| Twins::new().await.check(rows).await;
    tokio::join!(check(files), check(charmhub));
}
