bundle: kubernetes
applications:
  metrics: {charm: metrics, channel: 1.10/stable, scale: 2, trust: true, _repository: metrics-operator}
  dashboard: {charm: dashboard, scale: 1, constraints: mem=1G}
relations:
- [dashboard, metrics]
