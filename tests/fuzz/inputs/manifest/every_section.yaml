version: 1
engine: {roads: {lods: 2, layout: files, collision: no, materials: {kerb: K}}, graph: true}
landscapes:
  a: &a {tiles: "t_x{x:02}_y{y}.r16", grid: [2, 2], tile_size: 9, samples: [9, 9], height: [0, 1], rows: up, layers: {g: "g{x}{y}"}}
  b: {heightmap: b.tif, unreal: {z: 1}, size: [4, 4], nodata: 0, byte_order: big, export: [unity, {format: exr, name: n, tile_size: 33}]}
  c: {<<: *a, shared_edges: false, flip_y: true, origin: [1, 2], spacing: 2, encoding: mapbox}
tiles: {t: {parent: a, cell: [0, 1], file: t.png}}
roads:
  r: {type: lane, points: [[0, 0], [9, 9, 1]], shape: polyline, speed_mph: 9, max_gradient: {percent: 9, reason: r}, units: cm}
networks: {n: {source: n.json, type_from: h, types: {default: skip}, heights: pin}}
meshes:
  m: {source: [a.glb, b.glb], nodes: [N*], ratios: [1, 0.5], drop_bones: {1: [f]}}
  s: {source: "p/**/*.fbx", lods: {match: m}}
characters: {p: {body: m, outfits: [s, {mesh: s, lod_map: [0]}], ik: [{chain: [a], target: {bone: b}}]}}
clips: {c: {source: c.fbx, root_yaw: strip}}
routes: {u: {along: [r, n/x], stops: [{name: s, at: [1, 1]}], holds: [{for: signal, range: 1}]}}
placements: {p: {points: [[1, 1]], mesh: mesh/m}}
bakes: {b: {region: {along: route/u, width: 2}, run: [x]}, c: {region: [0, 0, 1, 1], files: [f]}}
