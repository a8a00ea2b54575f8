#include "geometry/levels/simplifier.h"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/groups.h"

#include "geometry/meshes/skinning.h"
#include "geometry/meshes/transforms.h"
#include "geometry/meshes/vertices.h"

namespace bakewell {
namespace {

constexpr size_t position_bytes = 3 * sizeof(float);
constexpr float normal_weight = 0.5F;
// By then the shape is at stake.
constexpr float normal_weight_across_seams = 0.2F;
constexpr float colour_weight = 0.5F;
constexpr float skin_weight = 1.0F;
constexpr float morph_weight = 30.0F;
// With fewer of its corners on seams than this, a level that has reached its target was not held back by them.
constexpr double harmless_seam_share = 0.25;
// Seams are kept while that costs no more than this many times the error.
constexpr float price_of_seams = 1.3F;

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

Simplifier::Simplifier(const Model& model) : instances_(model), worlds_(world_matrices(model)) {
  for (const Part& part : parts_) {
    first_vertex_.push_back(static_cast<uint32_t>(part_of_.size()));
    part_of_.resize(part_of_.size() + part.vertex_count(), static_cast<uint32_t>(first_vertex_.size() - 1));
    append(positions_, model_positions(part, worlds_));
    for (const uint32_t index : part.indices) all_indices_.push_back(first_vertex_.back() + index);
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
  find_seams();
}

void Simplifier::add_attributes(const Model& model, const Part& part, double extent_m) {
  // Blending these by skin weight gives an attribute that changes wherever the weights do.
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

void Simplifier::find_seams() {
  const size_t count = part_of_.size();
  same_place_ = first_alike({{positions_.data(), position_bytes, position_bytes}}, count);
  on_join_.assign(count, 0);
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
    if (part_of_[first] != part_of_[vertex] || differs(part.joints)) {
      on_join_[first] = on_seam_[first] = 1;
    } else if (std::any_of(part.uv_sets.begin(), part.uv_sets.end(), differs) ||
               std::any_of(part.attributes.begin(), part.attributes.end(), attribute_differs)) {
      on_seam_[first] = 1;
    }
  }
  for (size_t vertex = 0; vertex < count; ++vertex) {
    on_join_[vertex] = on_join_[same_place_[vertex]];
    on_seam_[vertex] = on_seam_[same_place_[vertex]];
  }
}

#if MESHOPTIMIZER_VERSION >= 1000

bool Simplifier::weighs_attributes() { return true; }

Simplifier::Attempt Simplifier::simplified(const Reduction& from, size_t triangles, float most_error,
                                           bool crosses_seams) const {
  std::vector<uint8_t> flags = crosses_seams ? on_join_ : on_seam_;
  for (uint8_t& flag : flags) flag = flag != 0 ? uint8_t{meshopt_SimplifyVertex_Protect} : uint8_t{0};
  for (size_t vertex = 0; vertex < instances_.locks().size(); ++vertex) {
    if (instances_.locks()[vertex] != 0) flags[vertex] |= uint8_t{meshopt_SimplifyVertex_Lock};
  }
  // Permissive lets it cross the creases of a flat-shaded mesh. Even triangles bend better than the best at rest.
  // Sparse spares it the vertices that earlier levels have dropped.
  const unsigned options = meshopt_SimplifyPermissive | (from.is_reduced ? unsigned{meshopt_SimplifySparse} : 0U) |
                           (skinned_ || morphs_ ? unsigned{meshopt_SimplifyRegularize} : 0U);
  Attempt attempt{{.indices = from.indices, .is_reduced = true, .crosses_seams = crosses_seams}};
  std::vector<uint32_t>& indices = attempt.result.indices;
  const size_t attribute_bytes = attribute_weights_.size() * sizeof(float);
  Floats weights = attribute_weights_;
  if (crosses_seams) {
    std::fill_n(weights.begin(), 3, normal_weight_across_seams);
    // UVs are found again after this, so vertices are free to move to where they keep the shape best.
    Floats attributes = attributes_;
    attempt.result.positions = positions_;
    indices.resize(meshopt_simplifyWithUpdate(indices.data(), indices.size(), attempt.result.positions.data(),
                                              part_of_.size(), position_bytes, attributes.data(), attribute_bytes,
                                              weights.data(), weights.size(), flags.data(), 3 * triangles, most_error,
                                              options, &attempt.error));
  } else {
    indices.resize(meshopt_simplifyWithAttributes(indices.data(), from.indices.data(), indices.size(),
                                                  positions_.data(), part_of_.size(), position_bytes,
                                                  attributes_.data(), attribute_bytes, weights.data(), weights.size(),
                                                  flags.data(), 3 * triangles, most_error, options, &attempt.error));
  }
  return attempt;
}

#else

bool Simplifier::weighs_attributes() { return false; }

Simplifier::Attempt Simplifier::simplified(const Reduction& from, size_t triangles, float most_error,
                                           bool crosses_seams) const {
  // This version cannot lock single vertices.
  const unsigned options = contains(instances_.locks(), 1) ? unsigned{meshopt_SimplifyLockBorder} : 0U;
  const auto run = [&](std::vector<uint32_t> indices) {
    // It takes even unused vertices at one place for a seam, so it is shown only those in use.
    std::vector<uint32_t> remap(part_of_.size());
    const size_t count = meshopt_optimizeVertexFetchRemap(remap.data(), indices.data(), indices.size(), remap.size());
    std::vector<uint32_t> originals(count);
    Floats positions(3 * count);
    meshopt_remapVertexBuffer(positions.data(), positions_.data(), remap.size(), position_bytes, remap.data());
    for (uint32_t& index : indices) {
      originals[remap[index]] = index;
      index = remap[index];
    }
    float error = 0;
    indices.resize(meshopt_simplify(indices.data(), indices.data(), indices.size(), positions.data(), count,
                                    position_bytes, 3 * triangles, most_error, options, &error));
    for (uint32_t& index : indices) index = originals[index];
    return Attempt{{.indices = std::move(indices), .is_reduced = true, .crosses_seams = crosses_seams}, error};
  };
  if (!crosses_seams) {
    Attempt attempt = run(from.indices);
    if (attempt.result.indices.size() <= 3 * triangles) return attempt;
  }
  // It cannot cross a crease or a seam, so the vertices on both sides are made one.
  Floats uvs;
  for (const Part& part : parts_)
    append(uvs, part.uv_sets.empty() || crosses_seams ? Floats(2 * part.vertex_count()) : part.uv_sets[0]);
  const auto alike =
      first_alike({{same_place_.data(), 4, 4}, {part_of_.data(), 4, 4}, {uvs.data(), 8, 8}}, part_of_.size());
  std::vector<uint32_t> merged = from.indices;
  for (uint32_t& index : merged) index = alike[index];
  return run(merged);
}

#endif

/// Where joins put the target out of reach, the last few collapses wreck the shape and save next to nothing.
Reduction Simplifier::gentlest(const Reduction& from, size_t triangles, Reduction utmost) const {
  const double enough = 1.06 * static_cast<double>(utmost.indices.size());
  if (static_cast<double>(from.indices.size()) <= enough) return from;
  const Reduction start = utmost.crosses_seams ? whole() : from;
  constexpr std::array most_errors{0.005F, 0.01F, 0.02F, 0.05F, 0.1F};
  for (size_t low = 0, high = most_errors.size(); low < high;) {
    const size_t middle = (low + high) / 2;
    Reduction gentler = simplified(start, triangles, most_errors[middle], utmost.crosses_seams).result;
    if (static_cast<double>(gentler.indices.size()) > enough) {
      low = middle + 1;
    } else {
      high = middle;
      utmost = std::move(gentler);
    }
  }
  return utmost;
}

Reduction Simplifier::best_reduction(const Reduction& from, size_t triangles) const {
  // From level 0, as a level whose vertices have moved no longer knows the shape that they were moved to keep.
  const auto across_seams = [&] { return simplified(whole(), triangles, 1, true); };
  if (from.crosses_seams) return across_seams().result;
  Attempt careful = simplified(from, triangles, 1, false);
  const bool has_reached = careful.result.indices.size() <= 3 * triangles;
  const double seam_share = share_on(on_seam_, careful.result) - share_on(on_join_, careful.result);
  if (seam_share == 0 || (has_reached && seam_share < harmless_seam_share)) return std::move(careful.result);
  Attempt free = across_seams();
  if (has_reached && careful.error <= price_of_seams * free.error) return std::move(careful.result);
  return std::move(free.result);
}

Reduction Simplifier::reduced_distinct(Reduction from, size_t triangles) const {
  for (triangles = std::max<size_t>(triangles, 1); 3 * triangles < from.indices.size(); triangles *= 2) {
    Reduction result = best_reduction(from, triangles);
    if (result.indices.size() > 3 * triangles) result = gentlest(from, triangles, std::move(result));
    if (drawn_triangles(result) > 0) return result;
  }
  return from;
}

size_t Simplifier::drawn_triangles(const Reduction& reduction) const {
  size_t triangles = 0;
  for (size_t i = 0; i < reduction.indices.size(); i += 3)
    triangles += instances_.copy_count(part_of_[reduction.indices[i]]);
  return triangles;
}

Reduction Simplifier::reduced(Reduction from, size_t triangles) const {
  size_t most_copies = 1;
  for (size_t part = 0; part < parts_.size(); ++part) most_copies = std::max(most_copies, instances_.copy_count(part));
  if (most_copies == 1) return reduced_distinct(std::move(from), triangles);
  // A collapse saves more in a mesh with many instances, so the aim is corrected by how far each try missed.
  constexpr int most_tries = 6;
  constexpr double near_enough = 0.96;
  const auto target = static_cast<double>(triangles);
  Reduction best = from;
  double aim = static_cast<double>(from.indices.size()) / 3 * target / static_cast<double>(drawn_triangles(from));
  for (int attempt = 0; attempt < most_tries; ++attempt) {
    const auto best_drawn = static_cast<double>(drawn_triangles(best));
    if (best_drawn <= target && (attempt == 0 || best_drawn >= near_enough * target)) break;
    Reduction result = reduced_distinct(from, static_cast<size_t>(aim));
    const auto drawn = static_cast<double>(drawn_triangles(result));
    const bool is_stuck = static_cast<double>(result.indices.size()) > 3.3 * aim;
    from.crosses_seams = result.crosses_seams;
    if (best_drawn > target ? drawn < best_drawn : drawn <= target && drawn > best_drawn) best = std::move(result);
    if (is_stuck) break;
    aim *= (1 + near_enough) / 2 * target / drawn;
  }
  return best;
}

Part Simplifier::part_of(const Reduction& reduction, size_t number, std::vector<uint32_t> indices) const {
  const Part& source = parts_[number];
  if (!reduction.crosses_seams) return optimised(source, std::move(indices));
  Part moved = source;
  const glm::dmat3 to_node = source.skin < 0 ? glm::inverse(glm::dmat3(worlds_[source.node])) : glm::dmat3(1);
  for (size_t vertex = 0; vertex < source.vertex_count() && !reduction.positions.empty(); ++vertex) {
    const size_t own = first_vertex_[number] + vertex;
    const glm::dvec3 step = to_node * (vector_at(reduction.positions, own) - vector_at(positions_, own));
    for (int axis = 0; axis < 3; ++axis)
      moved.positions[3 * vertex + axis] += std::isfinite(step[axis]) ? static_cast<float>(step[axis]) : 0;
  }
  moved = optimised(moved, std::move(indices));
  return source.uv_sets.empty() ? moved : projectors_.try_emplace(number, source).first->second.project(moved);
}

std::vector<Part> Simplifier::parts(const Reduction& reduction, const std::function<void(Part&)>& edit) const {
  std::vector<std::vector<uint32_t>> indices(parts_.size());
  for (size_t i = 0; i < reduction.indices.size() && reduction.is_reduced; i += 3) {
    // Joins between parts are protected, so a triangle's corners are all in one.
    const uint32_t* corners = &reduction.indices[i];
    const uint32_t part = part_of_[corners[0]];
    if (part_of_[corners[1]] != part || part_of_[corners[2]] != part) continue;
    for (size_t k = 0; k < 3; ++k) indices[part].push_back(corners[k] - first_vertex_[part]);
  }
  std::vector<Part> result;
  for (size_t part = 0; part < parts_.size(); ++part) {
    if (reduction.is_reduced && indices[part].empty()) continue;
    Part level = reduction.is_reduced ? part_of(reduction, part, std::move(indices[part])) : parts_[part];
    if (edit) edit(level);
    if (level.indices.empty()) continue;
    for (Part& copy : instances_.copies(part, std::move(level))) result.push_back(std::move(copy));
  }
  return result;
}

double Simplifier::share_on(const std::vector<uint8_t>& marks, const Reduction& reduction) {
  const auto marked = std::count_if(reduction.indices.begin(), reduction.indices.end(),
                                    [&](uint32_t index) { return marks[index] != 0; });
  return static_cast<double>(marked) / static_cast<double>(std::max<size_t>(reduction.indices.size(), 1));
}

std::string Simplifier::library_version() {
  return fmt::format("{}.{}", MESHOPTIMIZER_VERSION / 1000, MESHOPTIMIZER_VERSION % 1000 / 10);
}

}  // namespace bakewell
