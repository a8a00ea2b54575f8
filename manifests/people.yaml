meshes:
  body:
    source: content/people/body.glb
    lods: 4
    drop_bones: {2: [finger_*]}
  shirt:
    source: content/people/shirt.glb
    lods: {match: body}
  boulder:
    source: content/props/boulder.glb
    lods: 3
  lamp: {source: content/props/lamp.glb}
  tree: {source: content/props/tree.glb}

characters:
  player:
    body: body
    outfits: [shirt]
