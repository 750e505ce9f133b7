juju_api_facades::facade! {
    struct Id(String);
}

fn main() {}
