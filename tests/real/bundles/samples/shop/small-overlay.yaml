machines: {}
applications:
  cache:
  db:
    num_units: 1
    to: []
    options: {origin: , motd: 'include-base64://motd.txt'}
  web: {num_units: 1, to: [db/0], expose: false, annotations: }
  mail: {charm: mail, num_units: 1}
relations:
- [mail, web]
