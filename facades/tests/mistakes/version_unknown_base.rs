juju_api_facades::facade! {
    pub Shop: model;
    v1 { fn order(); }
    v3: v2 { fn cancel(); }
}

fn main() {}
