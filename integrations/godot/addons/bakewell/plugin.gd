tool
extends EditorPlugin
# Adds BakewellWorld to the list of nodes.


func _enter_tree() -> void:
	add_custom_type("BakewellWorld", "Spatial", preload("world.gd"), null)


func _exit_tree() -> void:
	remove_custom_type("BakewellWorld")
