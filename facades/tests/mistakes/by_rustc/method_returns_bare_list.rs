juju_api_facades::facade! {
    pub Shop: model;
    v1 { fn names() -> Vec<String>; }
}

fn main() {}
