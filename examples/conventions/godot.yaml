# A start for a Godot project. Copy it to rules/, and change the patterns to suit your folders.
# `bakewell graph` lists your assets' ids, and `bakewell rules ID` explains a finding.
# `optional` keeps an entry quiet while it matches nothing. Take it off your own, so that a slip in a pattern is named.
version: 1

conventions:
  - for: [mesh/**, texture/**, clip/**]
    optional: true
    name: '[a-z0-9]+(_[a-z0-9]+)*'
    reason: names are in snake case, as an exported game tells capitals apart even on Windows

  - for: mesh/**
    optional: true
    size: [0.02, 100]        # metres; a wrong unit is out by a hundred. Lift it for whole levels
    transforms: applied      # physics does not take scaled shapes well
    geometry: sound
    materials: 4             # each is a draw call
    texture_size: 4096
    reason: see the team's guide to meshes

  - for: mesh/**
    optional: true
    triangles: 50000
    uv_sets: 1
    pivot: inside            # or `base`, for things that stand on the floor
    severity: warning
    # For collision that the importer makes from a node's name:
    # nodes: ['*-*col*']

  - for: texture/**
    optional: true
    texture_size: 4096

  - for: [mesh/addons/**, texture/addons/**]   # other people's work
    optional: true
    severity: off

  # A budget for each map, with all that it loads. `bakewell cost` shows what one takes.
  # - {for: package/levels/*.tscn, memory: 900M}
