options:
  note: {type: string, default: none, description: Shown in the status and sent to the units on `db`.}
  delay: {type: int, default: 0, description: How many seconds the hook in `slow-hook` sleeps.}
  slow-hook: {type: string, default: "", description: The hook that is slow.}
  failing-hook: {type: string, default: "", description: "The hook that fails, until /tmp/mended-NOTE exists."}
  needs-backend: {type: boolean, default: false, description: Whether it is blocked until a backend sends its note.}
  reads-blob: {type: boolean, default: false, description: Whether upgrade-charm reads the resource.}
