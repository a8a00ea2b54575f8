version: 1
landscapes:
  tiled:
    tiles: content/t_x{x:02}_y{y}.r16
    grid: [2, 2]
    tile_size: 9
    samples: [9, 9]
    height: [0, 1]
    rows: up
    shared_edges: false
    flip_y: true
    origin: [1, 2]
    spacing: 2
    size: [9, 9]
    byte_order: big
    nodata: 0
    layers: {grass: "content/g_x{x}_y{y}.png"}
    export: [unreal, unity, godot]
  whole:
    heightmap: content/whole.tif
    unreal: {z_scale: 100, z: 1}
    encoding: grey
    byte_order: little
    export:
      - {preset: unity, name: small, format: png, tiles: true, tile_size: 33, shared_edges: true, flip_y: true, height: [0, 9]}
      - {format: exr}
      - {format: r16}
  terrarium: {heightmap: content/a.png, encoding: terrarium}
  mapbox: {tiles: "content/m_x{x}_y{y}.png", grid: [1, 1], rows: down, encoding: mapbox}
tiles:
  pad: {parent: tiled, cell: [0, 1], file: content/pad.r16}
roads:
  a:
    type: avenue
    points: [[0, 0], [900, 900, 1], [0, 900]]
    units: cm
    flip_y: true
    shape: polyline
    closed: true
    one_way: true
    roundabout: false
    bridge: true
    speed_mph: 9
    priority: 1
    max_gradient: {percent: 9, reason: a hill}
  b: {type: a_road, points: [[0, 0], [9, 9]], shape: spline, units: m, speed_kph: 50}
networks:
  a: {source: content/a.geojson, type_from: highway, types: {primary: b_road, default: skip}, shape: spline, heights: pin, units: cm, flip_y: true}
  c: {source: content/c.geojson, heights: ignore}
meshes:
  body:
    source: [content/a.glb, content/b.glb]
    nodes: [Body*]
    ratios: [1, 0.5]
    layout: files
    drop_bones: {1: [finger_*]}
    publish: false
    engine_lods: 4
    max_texture_size: 512
  shirt: {source: content/shirt.fbx, lods: {match: mesh/body}, layout: nodes}
  hat: {source: content/hat.obj, lods: {ratios: [1, 0.2]}, layout: linked}
  props: {source: content/props/**/*.fbx, lods: 3}
characters:
  player:
    body: body
    outfits: [shirt, {mesh: hat, lod_map: [0, 1]}]
    forced_lod: 0
    ik: [{chain: [arm, hand], target: {bone: head}}, {chain: [arm], target: {prop: cue}}]
clips:
  left: {source: content/turns.fbx, name: Left, root_yaw: strip}
  right: {source: content/turns.fbx, name: Right, root_yaw: keep}
routes:
  bus:
    along: [road/b, c/mill]
    closed: true
    spacing: 10
    tolerance: 0.1
    off_road: true
    stops: [{name: Library, at: [1, 1], wait: 3}]
    holds: [{for: signal, range: 1, half_angle: 9, cycle: 5, timeout: 9, release_after: 2}]
  drawn: {points: [[0, 0], [9, 9]], units: cm, flip_y: true}
  saved: {source: content/route.csv}
placements:
  drawn: {points: [[1, 1]], mesh: hat, units: cm, flip_y: true}
  saved: {source: content/cats.geojson}
bakes:
  turf: {region: [0, 0, 100, 100], units: cm, flip_y: true, inputs: [tools/turf.py], run: [python3, tools/turf.py], timeout: 9}
  navmesh: {region: {along: route/bus, width: 2}, files: [content/town.navmesh]}
engine:
  roads: {lods: 2, layout: files, collision: false, materials: {carriageway: A, carriageway_cobble: B, kerb: C, footway: D, verge: E, skirt: F, marking: G}}
  graph: true
