juju_api_facades::facade! {
    pub Shop: model;
    v1 { fn order(item: &str); }
}

fn main() {}
