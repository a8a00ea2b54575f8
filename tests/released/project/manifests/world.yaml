version: 1
landscapes:
  land:
    tiles: content/land_x{x}_y{y}.png
    grid: [2, 1]
    tile_size: 33
    spacing: 4
    height: [0, 100]
    export: {format: r16}
roads:
  main: {type: street, points: [[25, 30], [95, 30]]}
networks:
  old: {source: content/lanes.geojson, type_from: highway, types: {default: lane}}
routes:
  bus:
    along: [main]
    stops: [{name: Mill, at: [55, 30], wait: 5}]
    holds: [{for: signal, range: 11, half_angle: 30, cycle: 20, timeout: 30, release_after: 5}]
placements:
  cats: {source: content/cats.csv, mesh: body}
bakes:
  turf: {region: [200, 80, 216, 96], run: [sh, -c, 'echo turf >"$0/turf.txt"', "{out}"]}
  navmesh: {region: [180, 10, 240, 60], files: [content/town.navmesh]}
engine: {roads: {lods: 2}, graph: true}
