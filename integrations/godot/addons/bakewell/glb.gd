extends Reference
# One of the GLB files that world.json lists. A running Godot 3 game has no glTF importer, so this reads the little of
# glTF that Bakewell writes there: triangles of floats, with a view of its own for each accessor.

const MAGIC := 0x46546C67
const UNSIGNED_SHORT := 5123
const STREAMS := {
	"POSITION": [Mesh.ARRAY_VERTEX, TYPE_VECTOR3_ARRAY, 12],
	"NORMAL": [Mesh.ARRAY_NORMAL, TYPE_VECTOR3_ARRAY, 12],
	"TANGENT": [Mesh.ARRAY_TANGENT, TYPE_REAL_ARRAY, 4],
	"COLOR_0": [Mesh.ARRAY_COLOR, TYPE_COLOR_ARRAY, 16],
	"TEXCOORD_0": [Mesh.ARRAY_TEX_UV, TYPE_VECTOR2_ARRAY, 8],
	"TEXCOORD_1": [Mesh.ARRAY_TEX_UV2, TYPE_VECTOR2_ARRAY, 8],
}

var json := {"nodes": [{"name": "missing"}]}
var folder: String

var _file := File.new()
var _buffer_start := 0


# One that cannot be read is an empty one.
func open(path: String) -> void:
	if _file.open(path, File.READ) != OK or _file.get_32() != MAGIC:
		push_warning("Bakewell: cannot read '%s'." % path)
		return
	folder = path.get_base_dir()
	_file.seek(12)
	var json_bytes := _file.get_32()
	_file.seek(20)
	json = parse_json(_file.get_buffer(json_bytes).get_string_from_utf8())
	_buffer_start = 28 + json_bytes


func root() -> Dictionary:
	return json.nodes[0]


func children_of(node: Dictionary) -> Array:
	var children := []
	for number in node.get("children", []):
		children.append(json.nodes[number])
	return children


static func transform_of(node: Dictionary) -> Transform:
	var at: Array = node.get("translation", [0, 0, 0])
	var turn: Array = node.get("rotation", [0, 0, 0, 1])
	return Transform(Basis(Quat(turn[0], turn[1], turn[2], turn[3]).normalized()), Vector3(at[0], at[1], at[2]))


func bytes_of_view(number: int) -> PoolByteArray:
	var view: Dictionary = json.bufferViews[number]
	_file.seek(_buffer_start + int(view.byteOffset))
	return _file.get_buffer(int(view.byteLength))


# As ArrayMesh takes them.
func arrays_of(primitive: Dictionary) -> Array:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	for name in primitive.attributes:
		if STREAMS.has(name):
			var bytes := bytes_of_view(json.accessors[primitive.attributes[name]].bufferView)
			arrays[STREAMS[name][0]] = _pool_of(bytes, STREAMS[name][1], STREAMS[name][2])
	arrays[Mesh.ARRAY_INDEX] = _indices_of(json.accessors[primitive.indices])
	return arrays


func _indices_of(accessor: Dictionary) -> PoolIntArray:
	var bytes := bytes_of_view(accessor.bufferView)
	var indices := PoolIntArray()
	if accessor.componentType == UNSIGNED_SHORT:
		var stream := StreamPeerBuffer.new()
		stream.data_array = bytes
		for _index in int(accessor.count):
			indices.append(stream.get_u16())
	else:
		indices = _pool_of(bytes, TYPE_INT_ARRAY, 4)
	# Godot's front faces go clockwise.
	indices.invert()
	return indices


# Godot's own serialisation of a pool is its type and its length, and then these same bytes. That saves a slow loop.
static func _pool_of(bytes: PoolByteArray, type: int, item_bytes: int):
	var head := StreamPeerBuffer.new()
	head.put_32(type)
	head.put_32(int(bytes.size() / float(item_bytes)))
	return bytes2var(head.data_array + bytes)
