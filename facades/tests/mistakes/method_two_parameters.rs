juju_api_facades::facade! {
    pub Shop: model;
    v1 {
        fn order(name: String, force: bool);
    }
}

fn main() {}
