extends Reference
# A bus of 4 t drives the route that `--route` names, by its own wheels.

const SPEED_M_S := 8.0
const LOOK_AHEAD_M := 5.0
const RIDE_HEIGHT_M := 1.0
const STUCK_FRAMES := 300


func play(trials) -> Dictionary:
	var route := Curve3D.new()
	var points: PoolVector3Array = trials.world.waypoints_of(trials.options["--route"])
	if trials.world.read_json(trials.world.world.routes[trials.options["--route"]]).closed:
		points.append(points[0])
	for point in points:
		route.add_point(point)
	var along_m := LOOK_AHEAD_M
	trials.go_to(route.interpolate_baked(along_m))
	var bus := _bus_on(route, along_m)
	trials.root.add_child(bus)

	var outcome := {"most_off_height_m": 0.0, "covered_m": 0.0}
	var frames_at_rest := 0
	while along_m < route.get_baked_length() - LOOK_AHEAD_M and frames_at_rest < STUCK_FRAMES:
		yield(trials, "physics_frame")
		trials.player.translation = bus.translation
		frames_at_rest += 1
		while (route.interpolate_baked(along_m + 0.5) - bus.translation).dot(bus.transform.basis.z) < 0:
			along_m += 0.5
			frames_at_rest = 0
			_measure(trials, bus, route.interpolate_baked(along_m), outcome)
			if along_m > route.get_baked_length():
				break
		var aim := bus.to_local(route.interpolate_baked(along_m + LOOK_AHEAD_M))
		bus.steering = clamp(atan2(aim.x, aim.z) * 1.5, -0.7, 0.7)
		bus.engine_force = clamp((SPEED_M_S - bus.linear_velocity.length()) * 3000, -8000, 8000)
	outcome.arrived = frames_at_rest < STUCK_FRAMES
	outcome.driven_m = along_m
	return outcome


func _measure(trials, bus: VehicleBody, on_route: Vector3, outcome: Dictionary) -> void:
	outcome.most_off_height_m = max(outcome.most_off_height_m, abs(bus.translation.y - RIDE_HEIGHT_M - on_route.y))
	if trials.hit_on("terrain", bus.translation, Vector3.UP * 50):
		outcome.covered_m += 0.5


func _bus_on(route: Curve3D, along_m: float) -> VehicleBody:
	var bus := VehicleBody.new()
	bus.mass = 4000
	var body := CollisionShape.new()
	body.shape = BoxShape.new()
	body.shape.extents = Vector3(1.1, 1.2, 3)
	body.translation.y = 0.8
	bus.add_child(body)
	for corner in 4:
		var wheel := VehicleWheel.new()
		wheel.translation = Vector3(1 if corner % 2 else -1, -0.3, 1.9 if corner < 2 else -1.9)
		wheel.use_as_steering = corner < 2
		wheel.use_as_traction = true
		wheel.wheel_radius = 0.45
		wheel.wheel_rest_length = 0.3
		wheel.suspension_stiffness = 50
		wheel.suspension_max_force = 60000
		bus.add_child(wheel)
	var start := route.interpolate_baked(along_m)
	var ahead := route.interpolate_baked(along_m + 1) - start
	# A vehicle's front is +Z.
	bus.transform = Transform().looking_at(-ahead, Vector3.UP)
	bus.translation = start + Vector3.UP * RIDE_HEIGHT_M
	return bus
