juju_api_facades::facade! {
    pub Shop: model;
    v1 {
        #[pairs = name] fn order(Order);
    }
    struct Order { name: String, force: bool }
}

fn main() {}
