name: shop
series: jammy
variables:
  origin: &origin cloud:jammy-antelope
  common: &common {channel: 2.0/stable, num_units: 2}
machines:
  0: {constraints: mem=4G, annotations: {rack: a}}
  '1':
applications:
  db:
    <<: *common
    charm: ch:db
    to: ['0', '1']
    trust: true
    storage: {data: 1G}
    options: {origin: *origin, mask: 0755, safe: yes, ratio: 0.5, motd: 'include-file://motd.txt'}
  web:
    <<: *common
    charm: web
    num_units: 3
    to: [lxd:db]
    constraints: cores=2
    bindings: {'': front}
    expose: true
    annotations: {gui-x: 10}
  cache: {charm: db, channel: 2.0/edge, revision: 5, num_units: 3, to: [web/1, new, lxd:new]}
  logger: {charm: logger}
relations:
- [web:backend, db:sql]
- [web:backend, cache:sql]
- [logger:juju-info, db:juju-info]
---
applications:
  db:
    exposed-endpoints:
      sql: {expose-to-cidrs: [10.0.0.0/24]}
    offers:
      orders:
        endpoints: [sql]
