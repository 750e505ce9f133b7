juju_api_facades::facade! {
    pub Shop: model;
    v1 {
        #[since = "3.6", until = "2.9"] fn order();
    }
}

fn main() {}
