controllers:
    dev:
        user: admin
        password: hunter2
        last-known-access: superuser
    prod:
        user: ann@example.com
