# A start for an Unreal project. Copy it to rules/, and change the patterns to suit your folders.
# `bakewell graph` lists your assets' ids, and `bakewell rules ID` explains a finding.
version: 1

conventions:
  - for: mesh/**
    name: '(SM|SK|SKM)_[A-Z0-9][A-Za-z0-9_]*'   # static and skeletal meshes
    size: [0.02, 100]        # metres; a wrong unit is out by a hundred. Lift it for whole levels
    transforms: applied      # the importer bakes a node's scale in, or not, by a setting
    geometry: sound
    uv_sets: 1
    materials: 8             # each is a draw call
    texture_size: 4096
    reason: see the team's guide to meshes

  - for: mesh/*SM_*          # static meshes, by their prefix
    pivot: inside            # or `base`, for things that stand on the floor
    nodes: ['U??_*']         # UCX_, UBX_, UCP_ or USP_ collision
    severity: warning
    # For baked lighting, unless Unreal generates the set:
    # lightmap_uv: 1

  - for: texture/**
    name: 'T_[A-Z0-9][A-Za-z0-9_]*'
    texture_size: 4096
    power_of_two: true       # others do not stream

  - for: [texture/*/UI/*, texture/embedded/*]
    power_of_two: off

  - for: clip/**
    name: '(A|AS)_[A-Z0-9][A-Za-z0-9_]*'

  # What has been imported, once the Content folder is declared under `unreal`.
  - {for: package/Game/**, class: StaticMesh, name: 'SM_[A-Z0-9][A-Za-z0-9_]*', materials: 8}
  - {for: package/Game/**, class: SkeletalMesh, name: '(SK|SKM)_[A-Z0-9][A-Za-z0-9_]*'}
  - {for: package/Game/**, class: Texture2D, name: 'T_[A-Z0-9][A-Za-z0-9_]*', texture_size: 4096}
