shell:
  description: Runs a script, with `publish NOTE` to send a note to the units on `db`.
  params:
    script: {type: string}
  required: [script]
  additionalProperties: false
