# Lengths are metres, angles degrees and gradients percent. docs/rules.md gives the limits of each rule.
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

  # The longest that one model may take to import, one bake to run, and one check to judge a batch
  import_seconds: 300
  bake_seconds: 600
  check_seconds: 60
