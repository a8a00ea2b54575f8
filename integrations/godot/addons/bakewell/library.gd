extends Reference
# Makes meshes, materials and textures of what a GLB holds. Those that cells have in common are made once, and last for
# as long as some cell uses them.

const Glb := preload("glb.gd")
const UNCOMPRESSED := 0

# A game's own materials, by the names of those that they replace.
var own_materials := {}

var _meshes := {}  # By their keys.
var _textures := {}  # By their paths.
var _times := {}  # At which those files were written.


func mesh_of(glb: Glb, number: int) -> ArrayMesh:
	var source: Dictionary = glb.json.meshes[number]
	var key := "%s %d" % [source.extras.key, source.extras.level] if source.has("extras") else ""
	var mesh: ArrayMesh = _meshes[key].get_ref() if _meshes.has(key) else null
	if mesh:
		return mesh
	mesh = ArrayMesh.new()
	for primitive in source.primitives:
		# Half floats would not do for places or for UVs in metres.
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, glb.arrays_of(primitive), [], UNCOMPRESSED)
		var material: Dictionary = glb.json.materials[primitive.material] if primitive.has("material") else {}
		mesh.surface_set_material(mesh.get_surface_count() - 1, _material_of(glb, material))
	if key:
		_meshes[key] = weakref(mesh)
	return mesh


# A texture is a file of its own, so a build can change it and leave every cell as it is.
func reload_changed_textures() -> void:
	for path in _textures:
		var texture: ImageTexture = _textures[path].get_ref()
		if texture and File.new().get_modified_time(path) != _times[path]:
			_read_texture(texture, path)


func _material_of(glb: Glb, source: Dictionary) -> Material:
	if own_materials.has(source.get("name")):
		return own_materials[source.name]
	var surface: Dictionary = source.get("pbrMetallicRoughness", {})
	var material := SpatialMaterial.new()
	material.albedo_color = _srgb_of(surface.get("baseColorFactor", [1, 1, 1, 1]))
	material.vertex_color_use_as_albedo = true
	material.metallic = surface.get("metallicFactor", 1)
	material.roughness = surface.get("roughnessFactor", 1)
	material.albedo_texture = _texture_of(glb, surface.get("baseColorTexture"))
	var placing: Dictionary = surface.get("baseColorTexture", {}).get("extensions", {}).get("KHR_texture_transform", {})
	material.uv1_scale = Vector3(placing.get("scale", [1, 1])[0], placing.get("scale", [1, 1])[1], 1)
	material.uv1_offset = Vector3(placing.get("offset", [0, 0])[0], placing.get("offset", [0, 0])[1], 0)
	material.metallic_texture = _texture_of(glb, surface.get("metallicRoughnessTexture"))
	material.metallic_texture_channel = SpatialMaterial.TEXTURE_CHANNEL_BLUE
	material.roughness_texture = material.metallic_texture
	material.roughness_texture_channel = SpatialMaterial.TEXTURE_CHANNEL_GREEN
	material.flags_transparent = source.get("alphaMode") == "BLEND"
	material.params_use_alpha_scissor = source.get("alphaMode") == "MASK"
	material.params_alpha_scissor_threshold = source.get("alphaCutoff", 0.5)
	if source.get("doubleSided", false):
		material.params_cull_mode = SpatialMaterial.CULL_DISABLED
	return material


func _texture_of(glb: Glb, slot) -> Texture:
	if slot == null:
		return null
	var source: Dictionary = glb.json.images[glb.json.textures[slot.index].source]
	if source.has("bufferView"):
		# Only a proxy holds its own.
		var image := Image.new()
		var picture := ImageTexture.new()
		if image.load_png_from_buffer(glb.bytes_of_view(source.bufferView)) == OK:
			# Mipmaps would blur its roads away at a slant, and Mesa's software renderer hangs on anisotropic ones.
			picture.create_from_image(image, Texture.FLAG_FILTER)
		return picture
	var path: String = glb.folder.plus_file(source.uri.percent_decode())
	var texture: ImageTexture = _textures[path].get_ref() if _textures.has(path) else null
	if not texture:
		texture = ImageTexture.new()
		_textures[path] = weakref(texture)
		_read_texture(texture, path)
	return texture


func _read_texture(texture: ImageTexture, path: String) -> void:
	_times[path] = File.new().get_modified_time(path)
	var image := Image.new()
	if image.load(path) == OK:
		texture.create_from_image(_with_mean_where_clear(image) if image.detect_alpha() else image)


# Clear texels are often black, and would darken the mipmaps until a far tree is black too.
static func _with_mean_where_clear(image: Image) -> Image:
	image.convert(Image.FORMAT_RGBA8)
	var small: Image = image.duplicate()
	small.premultiply_alpha()
	small.resize(1, 1, Image.INTERPOLATE_TRILINEAR)
	small.lock()
	var mean := small.get_pixel(0, 0) / max(small.get_pixel(0, 0).a, 0.01)
	var filled: Image = image.duplicate()
	filled.fill(Color(mean.r, mean.g, mean.b, 0))
	filled.blit_rect_mask(image, image, Rect2(Vector2.ZERO, image.get_size()), Vector2.ZERO)
	return filled


static func _srgb_of(light: Array) -> Color:
	var colour := Color(0, 0, 0, light[3])
	for k in 3:
		colour[k] = 12.92 * light[k] if light[k] <= 0.0031308 else 1.055 * pow(light[k], 1 / 2.4) - 0.055
	return colour
