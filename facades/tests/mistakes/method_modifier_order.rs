juju_api_facades::facade! {
    pub Shop: model;
    v1 {
        bulk read fn stock(names: [String]) -> [()];
    }
}

fn main() {}
