juju_api_facades::facade! {
    pub Shop: model;
    v1 { #[wire = "list-items"] fn list(); }
}

fn main() {}
