extends Spatial
# Flies round a world. W, A, S, D, Q and E move, Shift hurries, and a drag turns.
#
#     godot3-runner --path . --world=out/engine/world.json [--from=X,Y,Z --at=X,Y,Z] [--picture=FILE.png]

const BakewellWorld := preload("res://addons/bakewell/world.gd")

const EYE_HEIGHT := Vector3(0, 2, 0)
const SPEED_M_S := 20.0
const HURRY := 15.0
const RADIANS_A_PIXEL := 0.004
const MOVES := {
	KEY_W: Vector3.FORWARD,
	KEY_S: Vector3.BACK,
	KEY_A: Vector3.LEFT,
	KEY_D: Vector3.RIGHT,
	KEY_Q: Vector3.DOWN,
	KEY_E: Vector3.UP,
}

var _camera := Camera.new()
var _world := BakewellWorld.new()
var _options := {}


func _ready() -> void:
	for argument in OS.get_cmdline_args():
		if "=" in argument:
			_options[argument.split("=")[0]] = argument.split("=", true, 1)[1]
	_add_daylight()
	_world.world_file = _options.get("--world", "")
	add_child(_world)
	if _world.world.empty():
		get_tree().quit(1)
		return
	_add_camera()
	_world.load_now()
	if _options.has("--picture"):
		_save_picture(_options["--picture"])


func _process(seconds: float) -> void:
	var speed_m_s := SPEED_M_S * (HURRY if Input.is_key_pressed(KEY_SHIFT) else 1.0)
	for key in MOVES:
		if Input.is_key_pressed(key):
			_camera.translate(MOVES[key] * speed_m_s * seconds)


func _input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and event.button_mask:
		_camera.rotation.y -= event.relative.x * RADIANS_A_PIXEL
		_camera.rotation.x = clamp(_camera.rotation.x - event.relative.y * RADIANS_A_PIXEL, -PI / 2, PI / 2)


func _add_daylight() -> void:
	var sun := DirectionalLight.new()
	sun.rotation_degrees = Vector3(-40, 50, 0)
	sun.shadow_enabled = true
	sun.directional_shadow_max_distance = 150
	add_child(sun)
	_camera.environment = Environment.new()
	_camera.environment.background_mode = Environment.BG_COLOR
	_camera.environment.background_color = Color(0.65, 0.77, 0.9)
	_camera.environment.ambient_light_color = Color(0.4, 0.43, 0.5)


func _add_camera() -> void:
	# The distances in world.json are for this.
	_camera.fov = 60
	_camera.near = 0.5
	_camera.far = 30000
	add_child(_camera)
	var view := _first_view()
	_camera.look_at_from_position(_point_of("--from", view[0]), _point_of("--at", view[1]), Vector3.UP)


# Along the first route, or else over the middle cell.
func _first_view() -> Array:
	if not _world.world.routes.empty():
		var points := _world.waypoints_of(_world.world.routes.keys()[0])
		return [points[0] + EYE_HEIGHT, points[1] + EYE_HEIGHT]
	var cells: Array = _world.world.cells
	var box: AABB = cells[cells.size() >> 1].box if cells else AABB(Vector3.ZERO, Vector3.ONE)
	return [box.end + Vector3(0, 50, 0), box.position + box.size / 2]


func _point_of(option: String, usual: Vector3) -> Vector3:
	var numbers: PoolRealArray = _options.get(option, "").split_floats(",")
	return Vector3(numbers[0], numbers[1], numbers[2]) if numbers.size() == 3 else usual


func _save_picture(path: String) -> void:
	for _frame in 3:
		yield(VisualServer, "frame_post_draw")
	var picture := get_viewport().get_texture().get_data()
	picture.flip_y()
	picture.convert(Image.FORMAT_RGB8)
	get_tree().quit(picture.save_png(path))
