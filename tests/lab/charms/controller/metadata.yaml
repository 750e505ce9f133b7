name: juju-controller
summary: Stands in for the controller's charm
description: Bootstrap needs one, and the lab cannot reach Charmhub.
