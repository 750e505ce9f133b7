juju_api_facades::facade! {
    struct Order { path: std::path::PathBuf }
}

fn main() {}
