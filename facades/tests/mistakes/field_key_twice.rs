juju_api_facades::facade! {
    struct Order { name: String, #[wire = "name"] title: String }
}

fn main() {}
