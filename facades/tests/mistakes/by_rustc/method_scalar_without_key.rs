juju_api_facades::facade! {
    pub Shop: model;
    v1 {
        fn order(String);
    }
}

fn main() {}
