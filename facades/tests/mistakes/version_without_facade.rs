juju_api_facades::facade! {
    v1 { fn order(); }
}

fn main() {}
