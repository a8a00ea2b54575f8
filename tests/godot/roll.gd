extends Reference
# Small balls roll from the grass at many roads, at several speeds and angles.

const RADIUS_M := 0.09
const FRAMES := 150
const BALLS_A_PLACE := 5


func play(trials) -> Dictionary:
	var outcome := {"balls": 0, "lost_at": []}
	for place in trials.places_beside_roads(2, 7):
		trials.go_to(place.lane)
		yield(trials, "physics_frame")
		var start = trials.ground_at(place)
		if start == null:
			continue
		var balls := []
		for number in BALLS_A_PLACE:
			var ball := _ball()
			ball.translation = start + Vector3.UP * 2 * RADIUS_M
			var way: Vector3 = (place.lane - place.grass).normalized().rotated(Vector3.UP, 0.2 * (number - 2))
			ball.linear_velocity = way * (3.5 + 0.5 * number)
			trials.root.add_child(ball)
			balls.append(ball)
		for _frame in FRAMES:
			yield(trials, "physics_frame")
		for ball in balls:
			outcome.balls += 1
			if _is_lost(trials, ball.translation):
				outcome.lost_at.append(ball.translation)
			ball.free()
	return outcome


# Under a road, or under the ground. A bridge is higher.
func _is_lost(trials, place: Vector3) -> bool:
	return trials.hit_on("roads", place, Vector3.UP * 2) or not trials.hit_on("terrain", place, Vector3.DOWN * 50)


func _ball() -> RigidBody:
	var body := CollisionShape.new()
	body.shape = SphereShape.new()
	body.shape.radius = RADIUS_M
	var ball := RigidBody.new()
	# They pass through each other.
	ball.collision_layer = 0
	ball.add_child(body)
	return ball
