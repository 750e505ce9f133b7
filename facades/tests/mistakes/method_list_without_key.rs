juju_api_facades::facade! {
    pub Shop: model;
    v1 {
        bulk fn order([String]) -> [()];
    }
}

fn main() {}
