juju_api_facades::facade! {
    pub Shop: model;
    v1 {
        #[wire = Order] fn order();
    }
}

fn main() {}
