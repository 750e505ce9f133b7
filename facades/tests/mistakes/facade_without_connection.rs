juju_api_facades::facade! {
    pub Shop;
    v1 { fn order(); }
}

fn main() {}
