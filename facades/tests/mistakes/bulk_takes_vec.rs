juju_api_facades::facade! {
    pub Shop: model;
    v1 { bulk fn stop(ids: Vec<String>) -> [()]; }
}

fn main() {}
