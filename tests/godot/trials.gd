extends SceneTree
# Plays one trial in a world that the add-on streams, and prints its outcome as a line of JSON. run.py starts it.

const BakewellWorld := preload("res://addons/bakewell/world.gd")

var world := BakewellWorld.new()
var player := Spatial.new()  # The world is loaded round it.
var options := {}


func _initialize() -> void:
	for argument in OS.get_cmdline_args():
		if "=" in argument:
			options[argument.split("=")[0]] = argument.split("=", true, 1)[1]
	root.add_child(player)
	world.world_file = options["--world"]
	world.viewer = NodePath("../" + player.name)
	root.add_child(world)
	_play()


func _play() -> void:
	yield(self, "physics_frame")
	var trial = load(get_script().resource_path.get_base_dir().plus_file(options["--trial"] + ".gd")).new()
	print("OUTCOME ", to_json(yield(trial.play(self), "completed")))
	quit()


func go_to(place: Vector3) -> void:
	player.translation = place
	world.load_now()


# The nearest thing on the way, as `intersect_ray` gives it.
func hit(from: Vector3, way: Vector3, passing := []) -> Dictionary:
	return root.world.direct_space_state.intersect_ray(from, from + way, passing)


# The same among bodies of one name, such as `roads`.
func hit_on(name: String, from: Vector3, way: Vector3) -> Dictionary:
	var passing := []
	var found := hit(from, way)
	while found and found.collider.name != name:
		passing.append(found.collider)
		found = hit(from, way, passing)
	return found


# Places on the grass beside the lanes of the graph, each with the point of the lane that it faces.
func places_beside_roads(every: int, aside_m: float) -> Array:
	var places := []
	var lanes := 0
	for edge in world.read_json(world.world.graph).edges:
		if edge.kind != "lane" or edge.length < 30:
			continue
		lanes += 1
		if lanes % every != 0:
			continue
		var points: Array = edge.points.slice(edge.points.size() / 2 - 1, edge.points.size() / 2)
		var lane := Vector3(points[0][0], points[0][1], points[0][2])
		var ahead := Vector3(points[1][0], lane.y, points[1][2]) - lane
		places.append({"lane": lane, "grass": lane + Vector3.UP.cross(ahead).normalized() * aside_m})
	return places


# Null unless the ground there is open grass, about as high as the lane.
func ground_at(place: Dictionary):
	var found := hit(place.grass + Vector3.UP * 50, Vector3.DOWN * 100)
	var is_open: bool = found and found.collider.name == "terrain" and abs(found.position.y - place.lane.y) < 2
	var is_covered := hit(place.lane + Vector3.UP, Vector3.UP * 20)
	var blocker := hit(place.grass + Vector3.UP, place.lane - place.grass)
	return found.position if is_open and not is_covered and (not blocker or blocker.collider.name == "terrain") else null
