# Every rule, and how much it counts: error, warning, note or off.
version: 1

severities:
  manifest-invalid: error
  source-missing: error
  source-unreadable: error
  source-lfs-pointer: error
  source-case: error
  waiver-expired: error
  waiver-unused: warning
  verify-differs: error

  tile-orphan: error
  tile-missing: error
  tile-size: error
  tile-seam: error
  terrain-precision: warning
  terrain-spacing: warning
  export-unfit: error
  terrain-already-carved: warning

  road-gradient: error
  road-gradient-relaxed: warning
  road-radius: warning
  road-no-ground: error
  road-degenerate: error
  road-overlap: error
  road-clearance: error
  road-headroom: warning
  road-left-out: note
  junction-unbuildable: error
  footway-broken: error

  mesh-texture-missing: error
  mesh-budget: error
  mesh-skin-weights: error
  mesh-scale: warning
  lod-target-missed: warning
  drop-bones-unused: warning

  outfit-lod-count: error
  outfit-bone-starved: error
  outfit-skeleton: error
  character-lod-pinned: warning
  ik-target-feedback: error
  ik-bone-missing: error
  clip-root-yaw: warning

  route-broken: error
  route-no-ground: error
  route-off-surface: warning
  route-off-road: warning
  route-stop-far: warning
  route-grade: error
  route-hold-timeout: error
  route-hold-cone: warning
  placement-no-ground: error
  survey-suspect: warning
  bake-stale: error
  bake-failed: error
