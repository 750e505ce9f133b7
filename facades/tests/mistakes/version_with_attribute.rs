juju_api_facades::facade! {
    pub Shop: model;
    #[deprecated]
    v1 {}
}

fn main() {}
