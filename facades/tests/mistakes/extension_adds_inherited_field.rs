juju_api_facades::facade! {
    pub NewCloud extends juju_api_facades::facades::Cloud;
    v9: v8 { change add_cloud { + force } }
}

fn main() {}
