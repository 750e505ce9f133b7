name: probe
summary: Shows in its status what its hooks have seen
description: Each fact is recorded only by the hook that Juju runs for it, so the status proves that the hook ran.
provides:
  db: {interface: probe}
requires:
  backend: {interface: probe}
peers:
  peers: {interface: probe-peers}
resources:
  blob: {type: file, filename: blob.txt}
