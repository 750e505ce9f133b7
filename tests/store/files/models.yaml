controllers:
    dev:
        models:
            admin/blog:
                uuid: bbbbbb33-0000-4000-8000-000000000003
                type: caas
            admin/shop:
                uuid: aaaaaa11-0000-4000-8000-000000000001
                type: iaas
                branch: ""
            bob/shop:
                uuid: aaaaaa22-0000-4000-8000-000000000002
                type: iaas
        current-model: admin/shop
    prod:
        models:
            ann@example.com/shop:
                uuid: cccccc44-0000-4000-8000-000000000004
                type: iaas
        current-model: ann@example.com/shop
