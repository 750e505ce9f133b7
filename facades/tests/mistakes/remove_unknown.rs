juju_api_facades::facade! {
    pub Shop: model;
    v1 { fn order(); }
    v2: v1 { remove ordre; }
}

fn main() {}
