//! The manual's table of the CLI's commands.

use std::collections::BTreeSet;

use crate::programs::juju;

#[test]
fn the_table_has_every_command_once_only_3_6() {
    let page = include_str!("../../docs/commands.md");
    let cells = page.lines().filter_map(|line| line.strip_prefix("| ")?.split(" | ").next());
    let listed: Vec<_> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    let unique: BTreeSet<_> = listed.iter().copied().collect();
    assert_eq!(unique.len(), listed.len(), "a command has two rows");

    let store = tempfile::tempdir().unwrap();
    let help = juju(store.path(), &["help", "commands"], "");
    let lines = help.lines().filter_map(|line| line.split_once(' '));
    let commands = lines.filter(|(_, summary)| !summary.trim().starts_with("Alias for")).map(|(name, _)| name);
    // Only Juju 4 has the last.
    let commands: BTreeSet<_> = commands.chain(["model-secret-backend"]).collect();
    assert_eq!(commands.symmetric_difference(&unique).collect::<Vec<_>>(), [&""; 0]);
}
