extends Spatial
# All the props of one mesh in one cell. Each is drawn at its own level, with one MultiMesh for each level.

# A step of the viewer that is shorter changes nothing worth the loop.
const LEAST_MOVE_M := 2.0

var mesh_name: String
var places := []  # The transform of each prop.

var _sorted_at := Vector3.INF
var _is_all_far := false


# Null for a level that has nothing to draw.
func add_level(mesh: Mesh) -> void:
	var level := MultiMeshInstance.new()
	level.multimesh = MultiMesh.new()
	level.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	level.multimesh.mesh = mesh
	add_child(level)


# `eye` is in the cell's space, and `gap_m` is how far it is from the cell.
func show_from(eye: Vector3, gap_m: float, distances_m: Array) -> void:
	var is_all_far: bool = gap_m >= distances_m.back()
	if (is_all_far and _is_all_far) or eye.distance_to(_sorted_at) < LEAST_MOVE_M:
		return
	_is_all_far = is_all_far
	_sorted_at = eye
	var by_level := []
	for _level in get_child_count():
		by_level.append([])
	for place in places:
		var level := distances_m.bsearch(eye.distance_to(place.origin), false) - 1
		by_level[min(level, by_level.size() - 1)].append(place)
	for level in by_level.size():
		var instances: MultiMesh = get_child(level).multimesh
		instances.instance_count = by_level[level].size()
		for number in by_level[level].size():
			instances.set_instance_transform(number, by_level[level][number])
