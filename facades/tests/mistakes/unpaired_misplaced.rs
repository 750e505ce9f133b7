juju_api_facades::facade! {
    pub Shop: model;
    v1 {
        #[unpaired] fn order(Order);
    }
    struct Order { name: String, force: bool }
}

fn main() {}
