version: 1
conventions:
  - {for: mesh/**, triangles: 1, name: "SM_.*"}
