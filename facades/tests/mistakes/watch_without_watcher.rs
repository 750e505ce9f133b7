juju_api_facades::facade! {
    pub Shop: model;
    v1 {
        watch fn watch_stock();
    }
}

fn main() {}
