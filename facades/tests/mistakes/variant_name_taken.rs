juju_api_facades::facade! {
    enum Size { Small, Other }
}

fn main() {}
