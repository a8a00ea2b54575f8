road_types: {x: {like: lane, width: 4, side: footway, gradient: {limit: 9}}}
alignment: [{speed_mph: 9, design_kph: 9, crest_k: 1, sag_k: 1, least_radius: 1}]
markings: {centre: {mark: 1}, triangle: {base: 1}}
limits: {mesh-budget: none, mesh-scale: {least: 1}}
severities: {road-radius: off}
waivers: [{rule: road-radius, asset: "*", reason: r, until: 2027-01-01}]
