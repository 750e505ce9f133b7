juju_api_facades::facade! {
    pub Shop: model;
    v1 {
        #[pairs = "lines"] bulk fn order(Order) -> [()];
    }
    struct Order { name: String, force: bool }
}

fn main() {}
