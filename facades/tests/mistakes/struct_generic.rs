juju_api_facades::facade! {
    struct Page<T> { items: Vec<T> }
}

fn main() {}
