use super::twins::juju;
use crate::world::World;

const PAGE: &str = include_str!("../../../docs/from-the-cli.md");

#[tokio::test]
async fn the_page_for_cli_users_has_every_flag() {
    let sections: Vec<_> = PAGE.split("\n## ").filter_map(|section| section.split_once('\n')).collect();
    let (_, shared) = sections.iter().find(|(title, _)| *title == "Flags of every command").unwrap();
    let (mut missing, mut count) = (Vec::new(), 0);
    for (command, text) in sections.iter().filter_map(|(title, text)| Some((title.strip_prefix("juju ")?, text))) {
        let command = if command == "integrate" && World.major() == 2 { "relate" } else { command };
        let help = juju(&["help", command]).await.unwrap();
        for (names, _default) in
            help.lines().filter(|line| line.starts_with('-')).filter_map(|line| line.split_once(" (= "))
        {
            let is_named = |name: &str| [text, shared].iter().any(|text| text.contains(&format!("`{}`", name.trim())));
            count += 1;
            missing.extend((!names.split(',').any(is_named)).then(|| format!("{command} {names}")));
        }
    }
    assert!(missing.is_empty() && count > 100, "of {count} flags, the page lacks {missing:#?}");
}
