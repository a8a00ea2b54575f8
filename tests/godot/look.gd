extends Reference
# Flies from the middle of the world to `--height` above it, and counts what is drawn on the way.

const STOPS := 12


func play(trials) -> Dictionary:
	var whole: AABB = trials.world.world.cells[0].box
	for cell in trials.world.world.cells:
		whole = whole.merge(cell.box)
	var middle := whole.position + whole.size / 2
	var outcome := {"triangles": [], "wrongly_covered": 0, "forms": []}
	for stop in STOPS:
		trials.go_to(middle + Vector3.UP * float(trials.options["--height"]) * pow(stop / (STOPS - 1.0), 2))
		yield(trials, "idle_frame")
		var drawn := _drawn_under(trials.world)
		var triangles := 0
		var grounds := []
		for node in drawn:
			triangles += _triangles_of(node)
			var form: String = "props" if node is MultiMeshInstance else _form_of(node.name)
			if form.begins_with("terrain") or form.ends_with("proxy"):
				grounds.append(node.get_transformed_aabb())
			if not form in outcome.forms:
				outcome.forms.append(form)
		outcome.triangles.append(triangles)
		for cell in trials.world.world.cells:
			outcome.wrongly_covered += int(_count_over(cell, grounds) != 1)
	return outcome


func _form_of(name: String) -> String:
	if "_group" in name:
		return "group_proxy"
	return "proxy" if "_proxy" in name else name


func _count_over(cell: Dictionary, boxes: Array) -> int:
	var middle := Vector2(cell.bounds[0] + cell.bounds[2], cell.bounds[1] + cell.bounds[3]) / 2
	var count := 0
	for box in boxes:
		count += int(Rect2(box.position.x, box.position.z, box.size.x, box.size.z).has_point(middle))
	return count


func _drawn_under(parent: Node) -> Array:
	var drawn := []
	for node in parent.get_children():
		if node is GeometryInstance and node.is_visible_in_tree():
			drawn.append(node)
		drawn += _drawn_under(node)
	return drawn


func _triangles_of(node: GeometryInstance) -> int:
	var mesh: ArrayMesh = node.multimesh.mesh if node is MultiMeshInstance else node.mesh
	var indices := 0
	for surface in mesh.get_surface_count() if mesh else 0:
		indices += mesh.surface_get_array_index_len(surface)
	return int(indices / 3.0) * (node.multimesh.instance_count if node is MultiMeshInstance else 1)
