juju_api_facades::facade! {
    pub Shop: model;
    v1 {
        #[wire = ""] fn order();
    }
}

fn main() {}
