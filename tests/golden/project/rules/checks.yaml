checks:
  content:
    for: mesh/crate
    run: [echo, '{"findings": [{"asset": "mesh/crate", "message": "It is a crate."}]}']
    severity: note
