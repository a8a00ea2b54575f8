extends Reference
# Stands at `--place` while the program `--edit` changes the world, and lists the files that are then read again.

const FRAMES := 120

var _paths := []


func play(trials) -> Dictionary:
	var numbers: PoolRealArray = trials.options["--place"].split_floats(",")
	var place := Vector3(numbers[0], numbers[1], numbers[2])
	trials.go_to(place)
	yield(trials, "physics_frame")
	var before: Vector3 = trials.hit(place, Vector3.DOWN * 200).position
	var status: int = trials.world.connect("loaded", self, "_note") + OS.execute(trials.options["--edit"], [], true)
	for _frame in FRAMES:
		yield(trials, "physics_frame")
	var after: Vector3 = trials.hit(place, Vector3.DOWN * 200).position
	return {"status": status, "loaded": _paths, "drop_m": before.y - after.y}


func _note(path: String) -> void:
	_paths.append(path)
