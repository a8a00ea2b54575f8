version: 1
landscapes:
  land: {heightmap: content/land.r16, spacing: 4, height: [0, 100], export: {format: r16}}
roads:
  main: {type: street, points: [[25, 30], [105, 30]]}
meshes:
  art: {source: "content/art/*.{gltf}"}
clips:
  turn: {source: content/turn.gltf}
bakes:
  turf: {region: [10, 100, 26, 116], inputs: [turf.sh], run: [sh, turf.sh, "{out}"]}
  navmesh: {region: [80, 90, 120, 120], files: [content/town.navmesh]}
