juju_api_facades::facade! {
    pub Shop: model;
}

fn main() {}
