juju_api_facades::facade! {
    pub Shop: model;
    v1 {
        raed fn stock();
    }
}

fn main() {}
