markings: {drive_on: right}
limits: {mesh-budget: 5000}
severities: {road-radius: off, road-headroom: false, mesh-scale: note}
road_types:
  avenue: {like: street, speed_kph: 40, surface: cobble, trunk: false, smoothing: 9, crest_k: 2, sag_k: 2, least_radius: 5}
waivers:
  - {rule: route-grade, asset: "route/*", reason: a ski jump, until: 2999-06-30}
