extends Spatial
# What is drawn of one cell. It shows one level of the terrain, of the roads and of the structures.

const Glb := preload("glb.gd")
const Library := preload("library.gd")
const Props := preload("props.gd")

var _chains := []
var _props := {}  # By the number of the first of their meshes.


func read(glb: Glb, library: Library) -> void:
	transform = Glb.transform_of(glb.root())
	for node in glb.children_of(glb.root()):
		if node.has("extras"):
			_add_prop(glb, library, node)
		else:
			_add_chain(glb, library, node)


# `eye` is in the world's space, `gap_m` is how far it is from the cell, and `world` is what world.json holds.
func show_from(eye: Vector3, gap_m: float, world: Dictionary) -> void:
	for chain in _chains:
		var shown: int = world.levels[chain.name].bsearch(gap_m, false) - 1
		for level in chain.get_child_count():
			chain.get_child(level).visible = level == shown
	for props in _props.values():
		props.show_from(eye - translation, gap_m, world.meshes.get(props.mesh_name, [0]))


func _add_chain(glb: Glb, library: Library, node: Dictionary) -> void:
	var chain := Spatial.new()
	chain.name = node.name
	for child in glb.children_of(node):
		var level := MeshInstance.new()
		level.name = child.name
		level.mesh = library.mesh_of(glb, child.mesh) if child.has("mesh") else null
		chain.add_child(level)
	_chains.append(chain)
	add_child(chain)


func _add_prop(glb: Glb, library: Library, node: Dictionary) -> void:
	var levels := [node] if node.has("mesh") else glb.children_of(node)
	# Its mesh is not published, as the game has its own.
	if levels.empty():
		return
	var key = levels[0].get("mesh")
	if not _props.has(key):
		_props[key] = Props.new()
		_props[key].mesh_name = node.extras.mesh
		for level in levels:
			_props[key].add_level(library.mesh_of(glb, level.mesh) if level.has("mesh") else null)
		add_child(_props[key])
	_props[key].places.append(Glb.transform_of(node))
