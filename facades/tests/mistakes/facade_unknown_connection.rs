juju_api_facades::facade! {
    pub Shop: modle;
    v1 { fn order(); }
}

fn main() {}
