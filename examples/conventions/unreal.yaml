# A start for an Unreal project. Copy it to rules/, and change the patterns to suit your folders.
# `bakewell graph` lists your assets' ids, and `bakewell rules ID` explains a finding.
# `optional` keeps an entry quiet while it matches nothing. Take it off your own, so that a slip in a pattern is named.
version: 1

conventions:
  - for: mesh/**
    optional: true
    name: '(SM|SK|SKM)_[A-Z0-9][A-Za-z0-9_]*'   # static and skeletal meshes
    size: [0.02, 100]        # metres; a wrong unit is out by a hundred. Lift it for whole levels
    transforms: applied      # the importer bakes a node's scale in, or not, by a setting
    geometry: sound
    uv_sets: 1
    materials: 8             # each is a draw call
    texture_size: 4096
    reason: see the team's guide to meshes

  - for: mesh/*SM_*          # static meshes, by their prefix
    optional: true
    pivot: inside            # or `base`, for things that stand on the floor
    nodes: ['U??_*']         # UCX_, UBX_, UCP_ or USP_ collision
    severity: warning
    # For baked lighting, unless Unreal generates the set:
    # lightmap_uv: 1

  - for: texture/**
    optional: true
    name: 'T_[A-Z0-9][A-Za-z0-9_]*'
    texture_size: 4096
    power_of_two: true       # others do not stream

  - for: [texture/*/UI/*, texture/embedded/*]
    optional: true
    power_of_two: off

  - for: clip/**
    optional: true
    name: '(A|AS)_[A-Z0-9][A-Za-z0-9_]*'

  # What has been imported, once the Content folder is declared under `unreal`.
  - {for: package/Game/**, class: StaticMesh, name: 'SM_[A-Z0-9][A-Za-z0-9_]*', materials: 8, optional: true}
  - {for: package/Game/**, class: SkeletalMesh, name: '(SK|SKM)_[A-Z0-9][A-Za-z0-9_]*', optional: true}
  - {for: package/Game/**, class: Texture2D, name: 'T_[A-Z0-9][A-Za-z0-9_]*', texture_size: 4096, optional: true}

  # A budget for each map, with all that it loads. `bakewell cost` shows what one takes.
  # - {for: package/Game/Maps/**, class: World, memory: 900M}
