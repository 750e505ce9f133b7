juju_api_facades::facade! {
    pub Shop: model;
    v1 { fn order(Order); }
    v2: v1 { change order { + force } }
    v3: v2 { change order { + force } }
    struct Order { name: String, force: bool }
}

fn main() {}
