juju_api_facades::facade! {
    struct Order { #[serde(rename = "Item")] item: String }
}

fn main() {}
