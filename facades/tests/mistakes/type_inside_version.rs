juju_api_facades::facade! {
    pub Shop: model;
    v1 {
        struct Order { name: String }
    }
}

fn main() {}
