#include "geometry/meshes/simplifier.h"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/groups.h"
#include "core/hash.h"
#include "geometry/meshes/skinning.h"
#include "geometry/meshes/transforms.h"
#include "geometry/meshes/vertices.h"

namespace bakewell {
namespace {

constexpr size_t position_bytes = 3 * sizeof(float);
constexpr float normal_weight = 0.5F;
constexpr float colour_weight = 0.5F;
constexpr float skin_weight = 1.0F;
constexpr float morph_weight = 30.0F;

/// A fixed direction for each name. Blending these by skin weight gives an attribute that changes wherever the weights
/// do.
glm::dvec3 direction_for(const std::string& name) {
  const Hash hash = hash_bytes(name);
  return glm::normalize(glm::dvec3(hash.bytes[0], hash.bytes[1], hash.bytes[2]) - 127.5);
}

/// For each vertex, the first that has the same values in those streams.
std::vector<uint32_t> first_alike(const std::vector<meshopt_Stream>& streams, size_t count) {
  std::vector<uint32_t> classes(count);
  const std::vector<uint32_t> all = every_vertex(count);
  std::vector<uint32_t> firsts(
      meshopt_generateVertexRemapMulti(classes.data(), all.data(), all.size(), count, streams.data(), streams.size()),
      ~0U);
  for (uint32_t vertex = 0; vertex < count; ++vertex)
    classes[vertex] = firsts[classes[vertex]] = std::min(firsts[classes[vertex]], vertex);
  return classes;
}

}  // namespace

Simplifier::Simplifier(const Model& model, const Instances& instances)
    : instances_(instances), parts_(instances.parts()) {
  const std::vector<glm::dmat4> worlds = world_matrices(model);
  for (const Part& part : parts_) {
    first_vertex_.push_back(static_cast<uint32_t>(part_of_.size()));
    part_of_.resize(part_of_.size() + part.vertex_count(), static_cast<uint32_t>(first_vertex_.size() - 1));
    append(positions_, model_positions(part, worlds));
    for (const uint32_t index : part.indices) indices_.push_back(first_vertex_.back() + index);
    skinned_ = skinned_ || part.skin >= 0;
    morphs_ = morphs_ || !part.morphs.empty();
    coloured_ = coloured_ || !part.colours.empty();
  }
  const double extent_m = std::max(1e-9F, meshopt_simplifyScale(positions_.data(), part_of_.size(), position_bytes));
  // Parts that meet under different transforms differ in their last bits.
  const double grid_m = std::exp2(std::floor(std::log2(extent_m)) - 17);
  for (float& value : positions_) value = static_cast<float>(std::round(value / grid_m) * grid_m + 0.0);
  for (const auto& [present, weight] :
       {std::pair(true, normal_weight), {coloured_, colour_weight}, {skinned_, skin_weight}, {morphs_, morph_weight}}) {
    if (present) attribute_weights_.insert(attribute_weights_.end(), 3, weight);
  }
  attributes_.reserve(part_of_.size() * attribute_weights_.size());
  for (const Part& part : parts_) add_attributes(model, part, extent_m);
  protect_seams();
}

void Simplifier::add_attributes(const Model& model, const Part& part, double extent_m) {
  std::vector<glm::dvec3> joint_directions;
  if (part.skin >= 0) {
    for (const int node : model.skins[part.skin].joints)
      joint_directions.push_back(direction_for(model.nodes[node].name));
  }
  const auto add = [&](const glm::dvec3& value) {
    for (int axis = 0; axis < 3; ++axis) attributes_.push_back(static_cast<float>(value[axis]));
  };
  const size_t influences = part.influence_count();
  for (size_t vertex = 0; vertex < part.vertex_count(); ++vertex) {
    add(vector_at(part.normals, vertex));
    if (coloured_) add(part.colours.empty() ? glm::dvec3(1) : vector_at(part.colours, vertex, 4));
    glm::dvec3 skin(0);
    for (size_t i = vertex * influences; i < (vertex + 1) * influences && part.skin >= 0; ++i)
      skin += joint_directions[part.joints[i]] * double{part.weights[i]};
    if (skinned_) add(skin);
    glm::dvec3 moved(0);
    for (const MorphTarget& morph : part.morphs)
      moved += morph.positions.empty() ? glm::dvec3(0) : glm::abs(vector_at(morph.positions, vertex));
    if (morphs_) add(moved / extent_m);
  }
}

void Simplifier::protect_seams() {
  const size_t count = part_of_.size();
  same_place_ = first_alike({{positions_.data(), position_bytes, position_bytes}}, count);
  on_seam_.assign(count, 0);
  for (size_t vertex = 0; vertex < count; ++vertex) {
    const uint32_t first = same_place_[vertex];
    const Part& part = parts_[part_of_[vertex]];
    const auto differs = [&](const auto& stream) {
      const size_t width = stream.size() / part.vertex_count();
      const auto* values = stream.data();
      const size_t base = first_vertex_[part_of_[vertex]];
      return !std::equal(values + (vertex - base) * width, values + (vertex - base + 1) * width,
                         values + (first - base) * width);
    };
    const auto attribute_differs = [&](const Attribute& attribute) { return differs(attribute.values); };
    if (part_of_[first] != part_of_[vertex] || std::any_of(part.uv_sets.begin(), part.uv_sets.end(), differs) ||
        std::any_of(part.attributes.begin(), part.attributes.end(), attribute_differs) || differs(part.joints))
      on_seam_[first] = 1;
  }
  for (size_t vertex = 0; vertex < count; ++vertex) on_seam_[vertex] = on_seam_[same_place_[vertex]];
}

#if MESHOPTIMIZER_VERSION >= 1000

bool Simplifier::weighs_attributes() { return true; }

std::vector<uint32_t> Simplifier::simplified(size_t triangles, float most_error) const {
  std::vector<uint8_t> flags = on_seam_;
  for (uint8_t& flag : flags) flag = flag != 0 ? uint8_t{meshopt_SimplifyVertex_Protect} : uint8_t{0};
  for (size_t vertex = 0; vertex < instances_.locks().size(); ++vertex) {
    if (instances_.locks()[vertex] != 0) flags[vertex] |= uint8_t{meshopt_SimplifyVertex_Lock};
  }
  // Permissive lets it cross the creases of a flat-shaded mesh. Even triangles bend better than the best at rest.
  // Sparse spares it the vertices that earlier levels have dropped.
  const unsigned options = meshopt_SimplifyPermissive | (is_reduced_ ? unsigned{meshopt_SimplifySparse} : 0U) |
                           (skinned_ || morphs_ ? unsigned{meshopt_SimplifyRegularize} : 0U);
  std::vector<uint32_t> result(indices_.size());
  result.resize(meshopt_simplifyWithAttributes(
      result.data(), indices_.data(), indices_.size(), positions_.data(), part_of_.size(), position_bytes,
      attributes_.data(), attribute_weights_.size() * sizeof(float), attribute_weights_.data(),
      attribute_weights_.size(), flags.data(), 3 * triangles, most_error, options, nullptr));
  return result;
}

#else

bool Simplifier::weighs_attributes() { return false; }

std::vector<uint32_t> Simplifier::simplified(size_t triangles, float most_error) const {
  // This version cannot lock single vertices.
  const unsigned options = contains(instances_.locks(), 1) ? unsigned{meshopt_SimplifyLockBorder} : 0U;
  const auto run = [&](std::vector<uint32_t> indices) {
    // This version takes even unused vertices at one place for a seam, so it is shown only those in use.
    std::vector<uint32_t> remap(part_of_.size());
    const size_t count = meshopt_optimizeVertexFetchRemap(remap.data(), indices.data(), indices.size(), remap.size());
    std::vector<uint32_t> originals(count);
    Floats positions(3 * count);
    meshopt_remapVertexBuffer(positions.data(), positions_.data(), remap.size(), position_bytes, remap.data());
    for (uint32_t& index : indices) {
      originals[remap[index]] = index;
      index = remap[index];
    }
    indices.resize(meshopt_simplify(indices.data(), indices.data(), indices.size(), positions.data(), count,
                                    position_bytes, 3 * triangles, most_error, options, nullptr));
    for (uint32_t& index : indices) index = originals[index];
    return indices;
  };
  std::vector<uint32_t> result = run(indices_);
  if (result.size() <= 3 * triangles) return result;
  // It cannot cross a crease, so give up the creases.
  Floats uvs;
  for (const Part& part : parts_) append(uvs, part.uv_sets.empty() ? Floats(2 * part.vertex_count()) : part.uv_sets[0]);
  const auto alike =
      first_alike({{same_place_.data(), 4, 4}, {part_of_.data(), 4, 4}, {uvs.data(), 8, 8}}, part_of_.size());
  result = indices_;
  for (uint32_t& index : result) index = alike[index];
  return run(result);
}

#endif

/// Where seams put the target out of reach, the last few collapses wreck the shape and save next to nothing.
std::vector<uint32_t> Simplifier::gentlest(size_t triangles, std::vector<uint32_t> utmost) const {
  const double enough = 1.06 * static_cast<double>(utmost.size());
  if (static_cast<double>(indices_.size()) <= enough) return indices_;
  constexpr std::array most_errors{0.005F, 0.01F, 0.02F, 0.05F, 0.1F};
  for (size_t low = 0, high = most_errors.size(); low < high;) {
    const size_t middle = (low + high) / 2;
    std::vector<uint32_t> gentler = simplified(triangles, most_errors[middle]);
    if (static_cast<double>(gentler.size()) > enough) {
      low = middle + 1;
    } else {
      high = middle;
      utmost = std::move(gentler);
    }
  }
  return utmost;
}

size_t Simplifier::drawn_triangles() const {
  size_t triangles = 0;
  for (size_t i = 0; i < indices_.size(); i += 3) triangles += instances_.copy_count(part_of_[indices_[i]]);
  return triangles;
}

void Simplifier::reduce_to(size_t triangles) {
  size_t most_copies = 1;
  for (size_t part = 0; part < parts_.size(); ++part) most_copies = std::max(most_copies, instances_.copy_count(part));
  if (most_copies == 1) return reduce_distinct_to(triangles);
  // A collapse saves more in a mesh with many instances, so the target is neared by steps that cannot pass it by much.
  constexpr size_t steps_in_all = 16;
  for (size_t drawn = drawn_triangles(); drawn > triangles; drawn = drawn_triangles()) {
    const size_t distinct = indices_.size() / 3;
    const size_t excess = drawn - triangles;
    const size_t even_share = std::min(distinct * excess / drawn, distinct / steps_in_all);
    const size_t step = std::max({excess / most_copies, even_share, size_t{1}});
    reduce_distinct_to(distinct - std::min(step, distinct));
    if (indices_.size() / 3 == distinct) return;
  }
}

void Simplifier::reduce_distinct_to(size_t triangles) {
  for (triangles = std::max<size_t>(triangles, 1); 3 * triangles < indices_.size(); triangles *= 2) {
    std::vector<uint32_t> result = simplified(triangles, 1);
    if (result.size() > 3 * triangles) result = gentlest(triangles, std::move(result));
    if (result.empty()) continue;
    indices_ = std::move(result);
    is_reduced_ = true;
    return;
  }
}

std::vector<Part> Simplifier::parts() const {
  std::vector<std::vector<uint32_t>> indices(parts_.size());
  for (size_t i = 0; i < indices_.size() && is_reduced_; i += 3) {
    // Seams between parts are protected, so a triangle's corners are all in one.
    const uint32_t part = part_of_[indices_[i]];
    if (part_of_[indices_[i + 1]] != part || part_of_[indices_[i + 2]] != part) continue;
    for (size_t k = 0; k < 3; ++k) indices[part].push_back(indices_[i + k] - first_vertex_[part]);
  }
  std::vector<Part> result;
  for (size_t part = 0; part < parts_.size(); ++part) {
    if (is_reduced_ && indices[part].empty()) continue;
    Part level = is_reduced_ ? optimised(parts_[part], std::move(indices[part])) : parts_[part];
    for (Part& copy : instances_.copies(part, std::move(level))) result.push_back(std::move(copy));
  }
  return result;
}

double Simplifier::seam_share() const {
  return static_cast<double>(
             std::count_if(indices_.begin(), indices_.end(), [&](uint32_t index) { return on_seam_[index] != 0; })) /
         static_cast<double>(indices_.size());
}

std::string Simplifier::library_version() {
  return fmt::format("{}.{}", MESHOPTIMIZER_VERSION / 1000, MESHOPTIMIZER_VERSION % 1000 / 10);
}

}  // namespace bakewell
