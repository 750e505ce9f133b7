juju_api_facades::facade! {
    pub Shop: model;
    v1 {
        #[since = "three"] fn order();
    }
}

fn main() {}
