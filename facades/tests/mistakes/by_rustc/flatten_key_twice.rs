juju_api_facades::facade! {
    struct Order { name: String, #[flatten] line: Line }
    struct Line { name: String }
}

fn main() {}
