juju_api_facades::facade! {
    #[wire = "order"]
    struct Order { name: String }
}

fn main() {}
