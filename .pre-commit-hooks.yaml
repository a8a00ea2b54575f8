- id: bakewell
  name: Check game content with Bakewell
  entry: bakewell check --staged
  language: system
  # pre-commit never passes deleted files, so Bakewell asks git itself.
  always_run: true
  pass_filenames: false
