version: 1
meshes:
  body: {source: content/figure.gltf, lods: 2}
  shirt: {source: content/figure.gltf}
characters:
  player: {body: body, outfits: [shirt], ik: [{chain: [hand], target: {prop: cue}}]}
  statue: {body: body, forced_lod: 0}
clips:
  turn: {source: content/turn.gltf}
