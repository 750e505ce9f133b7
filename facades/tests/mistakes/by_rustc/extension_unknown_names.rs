juju_api_facades::facade! {
    pub NewCloud extends juju_api_facades::facades::Cloud;
    v90: v8 {
        remove clowds;
        change add_cloud { - forse }
    }
}

fn main() {}
