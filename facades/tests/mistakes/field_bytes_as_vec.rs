juju_api_facades::facade! {
    struct Key { fingerprint: Option<Vec<u8>> }
}

fn main() {}
