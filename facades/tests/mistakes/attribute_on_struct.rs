juju_api_facades::facade! {
    #[derive(Hash)]
    struct Order { name: String }
}

fn main() {}
