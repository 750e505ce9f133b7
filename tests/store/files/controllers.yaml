controllers:
    dev:
        uuid: 00000000-0000-4000-8000-0000000000de
        api-endpoints: ['127.0.0.1:17070', '[::1]:17070']
        ca-cert: |
            -----BEGIN CERTIFICATE-----
            ZGV2
            -----END CERTIFICATE-----
        cloud: localhost
        agent-version: 3.6.11
    prod:
        uuid: 00000000-0000-4000-8000-0000000000ff
        api-endpoints: ['127.0.0.2:443']
        public-hostname: juju.example.com
        ca-cert: ""
current-controller: dev
