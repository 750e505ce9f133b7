juju_api_facades::facade! {
    pub Shop: model;
    v1 {
        #[wrie = "APIOrder"] fn order();
    }
}

fn main() {}
