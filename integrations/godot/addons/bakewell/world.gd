extends Spatial
# Streams the world that a world.json lists. Near the viewer it shows cells, farther off their proxies, and beyond those
# the proxies of groups. When a build changes the world, it loads again only the files that differ.

# A file has been read. Its path is as world.json gives it.
signal loaded(path)

const Cell := preload("cell.gd")
const Collision := preload("collision.gd")
const Glb := preload("glb.gd")
const Library := preload("library.gd")

const VERSION := 1
const SECONDS_BETWEEN_LOOKS := 0.5
const MOST_LOADING_MS := 8
# What is loaded stays until it is this much farther, so that nothing flickers at the limit.
const HYSTERESIS := 1.05

export var world_file := ""
# The world is loaded round this node, or else round the camera.
export var viewer: NodePath
# Cells that are this near to the viewer have collision.
export var collision_range_m := 150.0
# Your own materials, by the names of those that they replace.
export var materials := {}

# What world.json holds.
var world := {}

var _library := Library.new()
var _world_hash := ""
var _seconds_to_look := 0.0
var _members := {}  # The cells or groups of each group, by its id. Those of none are under null.
var _wanted := {}  # By `_key_of`: a cell or a group, and which of its files.
var _shown := {}  # The same.
var _nodes := {}  # By the same keys.
var _bodies := {}  # Likewise, the nodes of collision.
var _awaited := {}  # Likewise, the paths of files that were not yet as world.json says.


func _ready() -> void:
	load_now()


func _process(seconds: float) -> void:
	_seconds_to_look -= seconds
	if _seconds_to_look <= 0:
		_seconds_to_look = SECONDS_BETWEEN_LOOKS
		_look_for_build()
	_stream(MOST_LOADING_MS)


# Loads all that the viewer needs before it returns. Call it after a teleport.
func load_now() -> void:
	_look_for_build()
	_wanted = {}
	_stream(INF)


# What a file of world.json holds, such as `read_json(world.routes.bus)` or `read_json(world.graph)`.
func read_json(path: String) -> Dictionary:
	var file := File.new()
	if file.open(world_file.get_base_dir().plus_file(path), File.READ) != OK:
		return {}
	return parse_json(file.get_as_text())


func waypoints_of(route: String) -> PoolVector3Array:
	var points := PoolVector3Array()
	for point in read_json(world.routes[route]).waypoints:
		points.append(Vector3(point.x, point.y, point.z))
	return points


func _look_for_build() -> void:
	_library.reload_changed_textures()
	_forget_what_has_arrived()
	var new_hash := File.new().get_sha256(world_file)
	if new_hash == "" and world.empty():
		push_error("Bakewell: cannot read '%s'. Say `engine: {cells: true}`, and run `bakewell build`." % world_file)
	if new_hash == "" or new_hash == _world_hash:
		return
	_world_hash = new_hash
	var listed := read_json(world_file.get_file())
	if listed.get("version") != VERSION:
		push_error("Bakewell: '%s' is from another version. Copy in the add-on that came with it." % world_file)
		return
	world = listed
	if not world.missing.empty():
		push_warning("Bakewell: the last build left out %s." % PoolStringArray(world.missing).join(", "))
	_wanted = {}
	_members = {null: []}
	for group in world.groups:
		_members[group.id] = []
	for place in world.groups + world.cells:
		var low := Vector3(place.min[0], place.min[1], place.min[2])
		place.box = AABB(low, Vector3(place.max[0], place.max[1], place.max[2]) - low)
		_members[place.group if _members.has(place.group) else null].append(place)


func _stream(most_ms: float) -> void:
	var eye_node: Spatial = get_viewport().get_camera() if viewer.is_empty() else get_node(viewer)
	if world.empty() or not eye_node:
		return
	var eye := to_local(eye_node.global_transform.origin)
	if _wanted.empty():
		_choose(_members[null], eye)
	if _load_wanted(most_ms):
		_show_wanted()
	for key in _shown:
		if _shown[key].form == "file":
			_nodes[key].show_from(eye, _gap_m(_shown[key].place, eye), world)
	_update_collision(eye)


static func _gap_m(place: Dictionary, eye: Vector3) -> float:
	var box: AABB = place.box
	var nearest := Vector3()
	for axis in 3:
		nearest[axis] = clamp(eye[axis], box.position[axis], box.end[axis])
	return eye.distance_to(nearest)


# A file that a build has changed is another file.
static func _key_of(place: Dictionary, form: String) -> String:
	return place.hashes[form]


func _choose(places: Array, eye: Vector3) -> void:
	for place in places:
		var is_far := _shown.has(_key_of(place, "proxy")) or _shown.empty()
		if _gap_m(place, eye) >= place.proxy_from * (1.0 if is_far else HYSTERESIS):
			_wanted[_key_of(place, "proxy")] = {"place": place, "form": "proxy"}
		elif place.has("file"):
			_wanted[_key_of(place, "file")] = {"place": place, "form": "file"}
		else:
			_choose(_members[place.id], eye)


func _open(place: Dictionary, form: String) -> Glb:
	var path: String = world_file.get_base_dir().plus_file(place[form])
	if File.new().get_sha256(path) != _key_of(place, form):
		_awaited[_key_of(place, form)] = path
	var glb := Glb.new()
	glb.open(path)
	emit_signal("loaded", place[form])
	return glb


# A build may write world.json before the files that it lists.
func _forget_what_has_arrived() -> void:
	for key in _awaited.keys():
		if File.new().get_sha256(_awaited[key]) != key:
			continue
		for nodes in [_nodes, _bodies]:
			if nodes.has(key):
				nodes[key].free()
		for table in [_awaited, _shown, _nodes, _bodies]:
			table.erase(key)


# Whether all are loaded. They stay hidden until then, so the world never has a hole, or two forms of one place.
func _load_wanted(most_ms: float) -> bool:
	var start_ms := OS.get_ticks_msec()
	for key in _wanted:
		if _nodes.has(key):
			continue
		if OS.get_ticks_msec() - start_ms >= most_ms:
			return false
		var glb := _open(_wanted[key].place, _wanted[key].form)
		_nodes[key] = _read_cell(glb) if _wanted[key].form == "file" else _read_proxy(glb)
		_nodes[key].name = glb.root().name
		_nodes[key].hide()
		add_child(_nodes[key])
	return true


func _read_cell(glb: Glb) -> Spatial:
	var cell := Cell.new()
	_library.own_materials = materials
	cell.read(glb, _library)
	return cell


func _read_proxy(glb: Glb) -> Spatial:
	var proxy := MeshInstance.new()
	proxy.transform = Glb.transform_of(glb.root())
	proxy.mesh = _library.mesh_of(glb, glb.root().mesh) if glb.root().has("mesh") else null
	return proxy


func _show_wanted() -> void:
	for key in _nodes.keys():
		if _wanted.has(key):
			_nodes[key].show()
		else:
			_nodes[key].free()
			var _was_there := _nodes.erase(key)
	_shown = _wanted
	_wanted = {}


# At once, as nothing may fall through the ground while it waits.
func _update_collision(eye: Vector3) -> void:
	var kept := {}
	for place in _cells_near(_members[null], eye):
		var key := _key_of(place, "collision")
		if _bodies.has(key):
			kept[key] = _bodies[key]
		elif _gap_m(place, eye) <= collision_range_m:
			kept[key] = Collision.new()
			kept[key].read(_open(place, "collision"))
			add_child(kept[key])
	for key in _bodies:
		if not kept.has(key):
			_bodies[key].free()
	_bodies = kept


func _cells_near(places: Array, eye: Vector3) -> Array:
	var cells := []
	for place in places:
		if _gap_m(place, eye) <= collision_range_m * HYSTERESIS:
			cells += [place] if place.has("file") else _cells_near(_members[place.id], eye)
	return cells
