juju_api_facades::facade! {
    pub Shop: model;
    v1 {
        fn order(names: [String]) -> [()];
    }
}

fn main() {}
