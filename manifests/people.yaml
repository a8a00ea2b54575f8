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

characters:
  player:
    body: body
    outfits: [shirt]
