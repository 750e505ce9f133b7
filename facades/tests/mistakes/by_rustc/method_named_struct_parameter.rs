juju_api_facades::facade! {
    pub Shop: model;
    v1 { fn purge(args: Purge); }
    struct Purge { force: bool }
}

fn main() {}
