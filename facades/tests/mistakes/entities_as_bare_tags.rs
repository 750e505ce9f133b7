juju_api_facades::facade! {
    pub Shop: model;
    v1 { bulk fn stop(entities: [juju_api_facades::tags::UnitTag]) -> [()]; }
}

fn main() {}
