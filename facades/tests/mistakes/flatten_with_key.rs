juju_api_facades::facade! {
    struct Order { #[flatten, wire = "line"] line: Line }
}

fn main() {}
