juju_api_facades::facade! {
    pub NewCloud extends juju_api_facades::facades::Cloud;
    v90 {}
}

fn main() {}
