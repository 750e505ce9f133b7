# A bundle for the `apply` example. The demo's Charmhub has these charms.
machines:
  0: {constraints: mem=8G}
applications:
  orders:
    charm: postgresql
    channel: 14/stable
    num_units: 2
    to: ['0', new]
    options: {profile: testing}
  proxy: {charm: pgbouncer, num_units: 1, to: [lxd:0], expose: true}
relations:
- [proxy, orders]
