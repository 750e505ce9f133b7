//! Every facade and every topic. A facade's file is its name in snake case, in `client/` or `agent/`.

crate::registry::catalog! {
    client {
        Admin,
        Pinger,
    }
    watchers {}
    agent {}
    agent_watchers {}
    topics {
        deltas,
        seed,
    }
}
