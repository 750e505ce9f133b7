juju_api_facades::facade! {
    pub Shop: model;
    v1 { fn open() -> error: String; }
}

fn main() {}
