# `./dev godot` shows the result.
engine: {cells: true}
