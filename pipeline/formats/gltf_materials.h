#pragma once

#include <functional>

#include <string>
#include "core/json_fwd.h"
#include "core/text.h"
#include "geometry/meshes/model.h"
#include "geometry/raster/materials.h"

namespace bakewell {

/// Visits each reference to a texture in a glTF material, those in extensions too. It is given the slot's key,
/// such as "normalTexture". Returning false removes the slot.
void filter_texture_slots(Json& material, const std::function<bool(const std::string& key, Json& slot)>& keep);

Material material_from_json(Json material);

/// One for each of a model's materials.
std::vector<SurfaceMaterial> surfaces_of(const Model& model);
Names material_names_of(const Model& model);

/// Copies another model's materials, with their textures, into `model`, and renumbers its parts to suit.
/// A material that `model` already has by that name is shared.
void adopt_materials(Model& model, Model& other);
/// The same with none shared, in a time that does not grow with `model`.
void append_materials(Model& model, Model& other);

}  // namespace bakewell
