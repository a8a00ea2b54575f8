#include "geometry/meshes/vertices.h"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/errors.h"
#include "geometry/meshes/transforms.h"

namespace bakewell {
namespace {

/// `remap` gives each vertex its new number, or ~0.
Part remapped(const Part& source, std::vector<uint32_t> indices, const std::vector<unsigned>& remap, size_t kept) {
  std::vector<uint32_t> originals(kept);
  for (uint32_t vertex = 0; vertex < remap.size(); ++vertex) {
    if (remap[vertex] != ~0U) originals[remap[vertex]] = vertex;
  }
  for (uint32_t& index : indices) index = remap[index];
  Part part = with_vertices(source, originals);
  part.indices = std::move(indices);
  return part;
}

/// With its vertices in the order of their first use, and without those that have none.
Part in_fetch_order(const Part& source, std::vector<uint32_t> indices) {
  std::vector<unsigned> remap(source.vertex_count());
  const size_t kept = meshopt_optimizeVertexFetchRemap(remap.data(), indices.data(), indices.size(), remap.size());
  return remapped(source, std::move(indices), remap, kept);
}

void drop_collapsed_triangles(Part& part) {
  size_t kept = 0;
  for (size_t i = 0; i < part.indices.size(); i += 3) {
    const std::array corners{part.indices[i], part.indices[i + 1], part.indices[i + 2]};
    if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]) continue;
    for (const uint32_t corner : corners) part.indices[kept++] = corner;
  }
  part.indices.resize(kept);
}

void store_unit(Floats& stream, size_t vertex, size_t width, const glm::dvec3& direction, const glm::dvec3& fallback) {
  const double size = glm::length(direction);
  const glm::dvec3 result = size > 1e-20 ? direction / size : fallback;
  for (int axis = 0; axis < 3; ++axis) stream[width * vertex + axis] = static_cast<float>(result[axis]);
}

}  // namespace

std::vector<uint32_t> every_vertex(size_t count) {
  std::vector<uint32_t> indices((count + 2) / 3 * 3);
  for (uint32_t vertex = 0; vertex < count; ++vertex) indices[vertex] = vertex;
  return indices;
}

std::vector<uint32_t> number_alike(const void* corners, size_t count, size_t corner_bytes) {
  std::vector<uint32_t> numbers(count);
  if (count > 0) meshopt_generateVertexRemap(numbers.data(), nullptr, count, corners, count, corner_bytes);
  return numbers;
}

std::vector<uint32_t> first_alike(const void* items, size_t count, size_t item_bytes) {
  if (count == 0) return {};
  std::vector<uint32_t> classes(count);
  const std::vector<uint32_t> all = every_vertex(count);
  std::vector<uint32_t> firsts(
      meshopt_generateVertexRemap(classes.data(), all.data(), all.size(), items, count, item_bytes), ~0U);
  for (uint32_t item = 0; item < count; ++item)
    classes[item] = firsts[classes[item]] = std::min(firsts[classes[item]], item);
  return classes;
}

Part with_vertices(const Part& source, const std::vector<uint32_t>& vertices) {
  const auto picked = [&](const auto& stream) {
    const size_t width = stream.empty() ? 0 : stream.size() / source.vertex_count();
    std::decay_t<decltype(stream)> result(vertices.size() * width);
    for (size_t i = 0; i < vertices.size() && width > 0; ++i)
      std::copy_n(&stream[vertices[i] * width], width, &result[i * width]);
    return result;
  };
  const auto picked_attributes = [&](const std::vector<Attribute>& attributes) {
    std::vector<Attribute> result;
    result.reserve(attributes.size());
    for (const Attribute& attribute : attributes) result.push_back({attribute.name, picked(attribute.values)});
    return result;
  };
  Part part{.node = source.node,
            .material = source.material,
            .skin = source.skin,
            .level = source.level,
            .positions = picked(source.positions),
            .normals = picked(source.normals),
            .tangents = picked(source.tangents),
            .colours = picked(source.colours),
            .joints = picked(source.joints),
            .weights = picked(source.weights),
            .attributes = picked_attributes(source.attributes),
            .mesh = source.mesh,
            .variant_materials = source.variant_materials,
            .extras_json = source.extras_json};
  for (const Floats& uvs : source.uv_sets) part.uv_sets.push_back(picked(uvs));
  for (const MorphTarget& morph : source.morphs) {
    part.morphs.push_back({morph.name, morph.weight, picked(morph.positions), picked(morph.normals),
                           picked(morph.tangents), picked_attributes(morph.attributes)});
  }
  return part;
}

void weld(Part& part) {
  const size_t count = part.vertex_count();
  if (count == 0) return;
  std::vector<meshopt_Stream> streams;
  Part::for_each_stream(part, [&](const auto& stream) {
    const size_t bytes = stream.size() / count * sizeof stream[0];
    if (bytes > 256) throw FormatError("a vertex has more than 64 bone weights");
    streams.push_back({stream.data(), bytes, bytes});
  });
  // meshoptimizer compares at most 16 streams, so further ones are compared along with the classes so far.
  constexpr size_t streams_at_once = 15;
  std::vector<unsigned> remap(count);
  const std::vector<uint32_t> all = every_vertex(count);
  size_t kept = 0;
  for (size_t first = 0; first < streams.size(); first += streams_at_once) {
    std::vector<meshopt_Stream> batch(&streams[first],
                                      streams.data() + std::min(streams.size(), first + streams_at_once));
    const std::vector<unsigned> classes = remap;
    if (first > 0) batch.push_back({classes.data(), sizeof(unsigned), sizeof(unsigned)});
    kept = meshopt_generateVertexRemapMulti(remap.data(), all.data(), all.size(), count, batch.data(), batch.size());
  }
  std::vector<uint32_t> first_of_class(kept, ~0U);
  for (uint32_t& index : part.indices) {
    uint32_t& first = first_of_class[remap[index]];
    if (first == ~0U) first = index;
    index = first;
  }
  drop_collapsed_triangles(part);
  part = in_fetch_order(part, std::exchange(part.indices, {}));
}

Part optimised(const Part& source, std::vector<uint32_t> indices) {
  // A third of the time of meshoptimizer's default order, for a few percent more vertices transformed.
  constexpr unsigned cache_vertices = 16;
  meshopt_optimizeVertexCacheFifo(indices.data(), indices.data(), indices.size(), source.vertex_count(),
                                  cache_vertices);
  return in_fetch_order(source, std::move(indices));
}

int repair_directions(Part& part) {
  const auto usable = [&](size_t vertex) {
    return !part.normals.empty() && glm::length(vector_at(part.normals, vertex)) > 1e-6;
  };
  std::vector<glm::dvec3> from_faces(part.vertex_count(), glm::dvec3(0));
  for (size_t i = 0; i < part.indices.size(); i += 3) {
    const auto corner = [&](size_t k) { return vector_at(part.positions, part.indices[i + k]); };
    for (size_t k = 0; k < 3; ++k) {
      if (!usable(part.indices[i + k]))
        from_faces[part.indices[i + k]] += glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    }
  }
  int repaired = 0;
  part.normals.resize(part.positions.size());
  for (size_t vertex = 0; vertex < part.vertex_count(); ++vertex) {
    // One that only degenerate faces use has no direction to lack.
    repaired += int{!usable(vertex) && from_faces[vertex] != glm::dvec3(0)};
    store_unit(part.normals, vertex, 3, usable(vertex) ? vector_at(part.normals, vertex) : from_faces[vertex],
               {0, 1, 0});
    if (part.tangents.empty()) continue;
    store_unit(part.tangents, vertex, 4, vector_at(part.tangents, vertex, 4), {1, 0, 0});
    part.tangents[4 * vertex + 3] = part.tangents[4 * vertex + 3] < 0 ? -1.0F : 1.0F;
  }
  return repaired;
}

std::string meshoptimizer_version() {
  return fmt::format("{}.{}", MESHOPTIMIZER_VERSION / 1000, MESHOPTIMIZER_VERSION % 1000 / 10);
}

}  // namespace bakewell
