extends Reference
# A capsule that cannot climb a step walks from the grass to the middle of a lane, beside many roads.

const RADIUS_M := 0.35
const HEIGHT_M := 1.8
const SPEED_M_S := 3.0
const MOST_FRAMES := 400


func play(trials) -> Dictionary:
	var outcome := {"walks": 0, "stopped_at": []}
	var walker := _walker()
	trials.root.add_child(walker)
	for place in trials.places_beside_roads(2, 9):
		trials.go_to(place.lane)
		yield(trials, "physics_frame")
		var start = trials.ground_at(place)
		if start == null:
			continue
		walker.translation = start + Vector3.UP * (HEIGHT_M / 2 + 0.1)
		var goal: Vector3 = place.lane + Vector3.UP * HEIGHT_M / 2
		var frames := 0
		while walker.translation.distance_to(goal) > 0.3 and frames < MOST_FRAMES:
			yield(trials, "physics_frame")
			frames += 1
			var way := (goal - walker.translation) * Vector3(1, 0, 1)
			var fall := Vector3.ZERO if walker.is_on_floor() else Vector3.DOWN * 2
			var _left := walker.move_and_slide(way.normalized() * SPEED_M_S + fall, Vector3.UP, false, 4, deg2rad(55))
		outcome.walks += 1
		if frames == MOST_FRAMES:
			outcome.stopped_at.append(walker.translation)
		walker.translation = Vector3.UP * 1000
	return outcome


func _walker() -> KinematicBody:
	var body := CollisionShape.new()
	body.shape = CapsuleShape.new()
	body.shape.radius = RADIUS_M
	body.shape.height = HEIGHT_M - 2 * RADIUS_M
	body.rotation.x = PI / 2
	var walker := KinematicBody.new()
	walker.add_child(body)
	return walker
