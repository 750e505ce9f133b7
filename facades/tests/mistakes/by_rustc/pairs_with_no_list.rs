juju_api_facades::facade! {
    pub Shop: model;
    v1 { #[pairs = force] bulk fn purge(Purge) -> [()]; }
    struct Purge { force: bool }
}

fn main() {}
