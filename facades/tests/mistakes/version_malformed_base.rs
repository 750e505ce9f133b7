juju_api_facades::facade! {
    pub Shop: model;
    v1 { fn order(); }
    v2: 1 { fn cancel(); }
}

fn main() {}
