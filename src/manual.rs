//! Compiles the samples in the manual's pages as doctests.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {
        $(#[doc = include_str!(concat!("../", $path))] mod $name {})*
    };
}

pages! {
    actions_and_logs: "docs/actions-and-logs.md",
    administration: "docs/administration.md",
    bundles: "docs/bundles.md",
    charmhub: "docs/charmhub.md",
    connecting: "docs/connecting.md",
    controller: "docs/controller.md",
    errors: "docs/errors.md",
    facades: "docs/facades.md",
    mock_and_replay: "docs/mock-and-replay.md",
    names_and_syntax: "docs/names-and-syntax.md",
    first_facades: "docs/first-facades.md",
    from_the_cli: "docs/from-the-cli.md",
    operations: "docs/operations.md",
    readme: "README.md",
    storage_and_spaces: "docs/storage-and-spaces.md",
    store: "docs/store.md",
    testing: "docs/testing.md",
    watching_and_waiting: "docs/watching-and-waiting.md",
}

#[cfg(feature = "ssh")]
pages! {
    ssh: "docs/ssh.md",
}
