//! What of docs/first-facades.md can be checked without Juju. The rest is in tests/real/first_facades.

mod page;
#[cfg(all(feature = "agent", feature = "websocket"))]
mod unit_provisioner;

#[test]
#[cfg(feature = "agent")]
fn the_page_names_a_declared_call_for_each_of_the_62_methods() {
    use std::collections::BTreeSet;

    use juju_api::facades::*;
    use juju_api::{Method, Output, Wire};
    use juju_api_facades::__private::{Declared, MethodInfo, Visitor};

    struct Methods(Vec<&'static MethodInfo>);

    impl Visitor for Methods {
        fn method<P: Wire + Default, R: Output>(&mut self, method: Method<P, R>) {
            self.0.push(method.info());
        }
    }

    let mut methods = Methods(Vec::new());
    Cloud::visit(&mut methods);
    Controller::visit(&mut methods);
    ModelManager::visit(&mut methods);
    CaasOperatorProvisioner::visit(&mut methods);
    CaasUnitProvisioner::visit(&mut methods);

    let rows = page::rows();
    assert_eq!(rows.iter().map(|row| (row.facade, row.wire)).collect::<BTreeSet<_>>().len(), 62);
    for row in rows {
        let is_it = |info: &&MethodInfo| {
            (info.facade.name, info.name, info.rust_name) == (row.facade, row.wire, row.rust)
                && info.versions.contains(&row.version)
        };
        assert!(methods.0.iter().any(is_it), "{row:?} is not declared");
    }
}
