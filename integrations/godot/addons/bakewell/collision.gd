extends Spatial
# The collision of one cell: a static body for each node of its file, such as `terrain`, `roads` or `lamps_3`.

const Glb := preload("glb.gd")


func read(glb: Glb) -> void:
	transform = Glb.transform_of(glb.root())
	var shapes := {}
	for node in glb.children_of(glb.root()):
		if not shapes.has(node.mesh):
			shapes[node.mesh] = _shape_of(glb.arrays_of(glb.json.meshes[node.mesh].primitives[0]))
		var shape := CollisionShape.new()
		shape.shape = shapes[node.mesh]
		var body := StaticBody.new()
		body.name = node.name.trim_suffix("-colonly")
		body.transform = Glb.transform_of(node)
		body.add_child(shape)
		add_child(body)


static func _shape_of(arrays: Array) -> Shape:
	var vertices: PoolVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var corners := PoolVector3Array()
	for index in arrays[Mesh.ARRAY_INDEX]:
		corners.append(vertices[index])
	var shape := ConcavePolygonShape.new()
	shape.set_faces(corners)
	return shape
