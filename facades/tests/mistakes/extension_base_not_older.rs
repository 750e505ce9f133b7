juju_api_facades::facade! {
    pub NewCloud extends juju_api_facades::facades::Cloud;
    v7: v8 {}
}

fn main() {}
