juju_api_facades::facade! {
    pub NewCloud extends juju_api_facades::facades::Cloud;
    v8 { remove clouds; }
}

fn main() {}
