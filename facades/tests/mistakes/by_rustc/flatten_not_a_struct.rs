juju_api_facades::facade! {
    struct Order { #[flatten] name: String }
}

fn main() {}
