juju_api_facades::facade! {
    enum Size { Small, Custom(u32) }
}

fn main() {}
