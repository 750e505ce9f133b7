juju_api_facades::facade! {
    pub Shop: model;
    v1 { fn open(); }
    v2 { fn close(); }
}

fn main() {}
