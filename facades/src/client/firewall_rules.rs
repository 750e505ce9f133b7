use crate::prelude::*;

facade! {
    /// Which networks may reach a model's well-known services, on Juju 2.
    pub FirewallRules: model;

    v1 {
        /// The networks that may reach each service. Needs `read` on the model.
        read fn list_firewall_rules() -> "Rules": Vec<FirewallRule>;
        /// Replaces the networks that may reach each service. Needs `admin` on the model.
        bulk fn set_firewall_rules(args: [FirewallRule]) -> [()];
    }
}
