juju_api_facades::facade! {
    pub Shop: model;
    v1 {
        #[wire = "A", wire = "B"] fn order();
    }
}

fn main() {}
