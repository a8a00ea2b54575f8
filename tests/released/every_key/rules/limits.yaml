# Lengths are metres, angles degrees and gradients percent. A key with a hyphen is the limit of that rule.
version: 1

limits:
  # Building roads
  formation: 0.2            # the ground lies this far under the surface
  skirt: 0.6
  cut_or_fill: 8
  batter: 50                # 1 in 2
  camber: 2.5
  kerb_height: 0.125
  kerb_width: 0.15
  corner_stray: 0.8         # how far a polyline's rounded corner may leave its point
  crossfall: 12
  junction_crossfall: 30
  headroom: 5.3
  least_headroom: 2
  least_road_length: 1
  pinned_end_off_ground: 10
  road-clearance: 0.1

  # Routes
  route-grade: 35           # over 2 m
  route-off-surface: 0.25

  # Meshes, characters and clips
  mesh-budget: none         # triangles at level 0
  mesh-scale: {least: 0.001, most: 2000, least_body: 0.1, most_body: 30}
  lod-target-missed: 1.25   # times the triangles that a level should have
  outfit-skeleton: {distance: 0.001, angle: 0.1}
  clip-root-yaw: 30
  import_seconds: 300
  bake_seconds: 600
