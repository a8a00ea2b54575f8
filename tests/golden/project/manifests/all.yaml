# What the sample town and the released project leave out.
landscapes:
  moor:
    tiles: content/moor_x{x}_y{y}.png
    grid: [5, 1]
    tile_size: 32
    spacing: 8
    height: [0, 100]
    shared_edges: false
    export: [unreal, godot]
  pond: {heightmap: content/pond.asc}
roads:
  long: {type: lane, points: [[40, 60], [400, 80], [800, 50], [1200, 70]]}
  steep: {type: a_road, points: [[600, 200], [800, 200]]}
  span: {type: b_road, bridge: true, points: [[300, 68], [300, 84]]}
  spur: {type: a_road, points: [[650, 200], [650, 150, 37]]}
  astray: {type: lane, points: [[100, 200], [100, 400]]}
  bore: {type: street, tunnel: true, points: [[900, 150], [1100, 150]]}
  bore_road: {type: street, points: [[1100, 150], [1200, 150]], crossings: [[1170, 150]]}
  under: {type: lane, points: [[200, 150], [250, 150, 38], [300, 150]]}
  low: {type: lane, bridge: true, points: [[250, 130, 40], [250, 150, 40], [250, 170, 40]]}
placements:
  crates: {along: [bore_road], every: 40, mesh: crate}
routes:
  walk: {source: content/walk.csv, off_road: true}
meshes:
  crate: {source: content/crate.obj, lods: 2, layout: files, max_texture_size: 4}
  far_crate: {source: content/crate.obj, impostor: true}
  linked: {source: content/turn.gltf, lods: 2, layout: linked}
  lost_child: {source: content/child_that_is_not_there.gltf}
  huge_index: {source: content/index_too_large_for_an_int.gltf}
  door: {source: content/door.fbx, animations: keep}
textures:
  small: {source: content/textures/wood.png, max_size: 6, usage: data}
clips:
  stripped: {source: content/turn.gltf, root_yaw: strip}
  lost_child: {source: content/child_that_is_not_there.gltf}
unreal:
  game: {content: content/packages}
engine:
  roads: {merge: tile, lods: 2}
  cells: true
