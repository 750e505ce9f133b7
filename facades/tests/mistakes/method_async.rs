juju_api_facades::facade! {
    pub Shop: model;
    v1 { async fn open(); }
}

fn main() {}
