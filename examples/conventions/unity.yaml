# A start for a Unity project. Copy it to rules/, and change the patterns to suit your folders.
# `bakewell graph` lists your assets' ids, and `bakewell rules ID` explains a finding.
# `optional` keeps an entry quiet while it matches nothing. Take it off your own, so that a slip in a pattern is named.
version: 1

conventions:
  - for: [mesh/**, texture/**, clip/**]
    optional: true
    name: '[A-Z0-9][A-Za-z0-9_@-]*'   # no spaces; `Hero@Walk` is how Unity ties a clip to its model

  - for: mesh/**
    optional: true
    size: [0.02, 100]        # metres; a wrong unit is out by a hundred. Lift it for whole levels
    transforms: applied      # a scaled parent skews its children and their colliders
    geometry: sound
    uv_sets: 1
    materials: 4             # each is a draw call
    texture_size: 2048       # the importer's default limit
    reason: see the team's guide to meshes

  - for: mesh/**
    optional: true
    triangles: 50000
    pivot: inside            # or `base`, for things that stand on the floor
    severity: warning
    # For baked lighting, unless "Generate Lightmap UVs" is on:
    # lightmap_uv: 1

  - for: texture/**
    optional: true
    texture_size: 2048
    power_of_two: true       # the importer rescales others

  - for: [texture/*/UI/*, texture/*/Sprites/*, texture/embedded/*]
    optional: true
    power_of_two: off

  # A budget for each map, with all that it loads. `bakewell cost` shows what one takes.
  # - {for: package/Assets/Scenes/*.unity, memory: 900M}
