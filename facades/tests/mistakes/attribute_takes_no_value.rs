juju_api_facades::facade! {
    pub Shop: model;
    v1 {
        #[no_deadline = "yes"] fn order();
    }
}

fn main() {}
