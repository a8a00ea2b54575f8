#include "geometry/meshes/tidy.h"

#include <fmt/format.h>

#include <set>

#include "core/errors.h"
#include "core/groups.h"
#include "geometry/meshes/authored.h"
#include "geometry/meshes/vertices.h"

namespace bakewell {
namespace {

template <class Numbers>
bool all_finite(const Numbers& values) {
  return std::all_of(values.begin(), values.end(), [](auto value) { return std::isfinite(value); });
}

void check_transforms(const Model& model) {
  for (const ModelNode& node : model.nodes) {
    if (!all_finite(node.local)) throw FormatError(fmt::format("the transform of '{}' is not a number", node.name));
  }
  for (const Skin& skin : model.skins) {
    const std::set<int> distinct(skin.joints.begin(), skin.joints.end());
    if (skin.joints.empty() || distinct.size() != skin.joints.size())
      throw FormatError("a skin has no joints, or lists one twice");
    if (!std::all_of(skin.inverse_binds.begin(), skin.inverse_binds.end(), all_finite<Matrix>))
      throw FormatError("a bind pose is not a number");
  }
}

void check_part(const Model& model, Part& part) {
  const auto require = [&](bool holds, const char* fault) {
    if (!holds) throw FormatError(fmt::format("its mesh '{}' {}", model.nodes[part.node].name, fault));
  };
  const size_t count = part.vertex_count();
  const auto fits = [&](const Floats& stream, size_t width) {
    return stream.empty() || stream.size() == width * count;
  };
  require(fits(part.normals, 3) && fits(part.tangents, 4) && fits(part.colours, 4) &&
              std::all_of(part.uv_sets.begin(), part.uv_sets.end(),
                          [&](const Floats& uvs) { return uvs.size() == 2 * count; }) &&
              std::all_of(part.morphs.begin(), part.morphs.end(),
                          [&](const MorphTarget& morph) { return fits(morph.positions, 3) && fits(morph.normals, 3); }),
          "has attributes that do not match its vertices");
  require(all_finite(part.positions), "has a vertex whose position is not a number");
  require(std::all_of(part.indices.begin(), part.indices.end(), [&](uint32_t index) { return index < count; }),
          "has a triangle on a vertex that is not there");
  require(part.material >= -1 && part.material < count_of(model.materials) && part.skin >= -1 &&
              part.skin < count_of(model.skins),
          "has a material or skin that is not there");
  require(std::all_of(part.joints.begin(), part.joints.end(),
                      [&](uint32_t joint) { return joint < model.skins[part.skin].joints.size(); }),
          "is weighted to a joint that is not there");
  Part::for_each_stream(part, [](auto& stream) {
    for (auto& value : stream) value = std::isfinite(value) ? value + 0 : 0;
  });
  for (float& value : part.colours) value = std::clamp(value, 0.0F, 1.0F);
}

void tidy_channel(Channel& channel, float start_s) {
  if (!all_finite(channel.times_s) || !all_finite(channel.values))
    throw FormatError("an animation has a key that is not a number");
  const size_t width = channel.values.size() / channel.times_s.size();
  Channel tidy{channel.node, channel.target, channel.steps};
  for (size_t key = 0; key < channel.times_s.size(); ++key) {
    const float* value = &channel.values[key * width];
    const float size = width == 4 ? std::sqrt(std::inner_product(value, value + width, value, 0.0F)) : 1;
    if (size == 0) throw FormatError("an animation has a rotation of no length");
    if (key > 0 && channel.times_s[key] - start_s <= tidy.times_s.back()) continue;
    tidy.times_s.push_back(channel.times_s[key] - start_s);
    for (size_t k = 0; k < width; ++k) tidy.values.push_back(value[k] / size);
  }
  channel = std::move(tidy);
}

}  // namespace

WeightFaults tidy_meshes(Model& model, const Names& node_patterns, bool skins_follow_nodes) {
  model.animations.clear();
  check_transforms(model);
  std::erase_if(model.parts, [](const Part& part) { return part.indices.empty(); });
  if (const auto unmatched = select_nodes(model, node_patterns)) {
    Names names;
    for (const Part& part : model.parts) names.push_back(model.nodes[part.node].name);
    sort_unique(names);
    throw FormatError(fmt::format("no mesh in it matches '{}' of `nodes`; it holds {}", *unmatched, listed(names)));
  }
  WeightFaults faults;
  for (Part& part : model.parts) {
    check_part(model, part);
    weld(part);
    if (part.skin >= 0 && !part.indices.empty()) normalise_weights(part, model.nodes[part.node].name, faults);
  }
  std::erase_if(model.parts, [](const Part& part) { return part.indices.empty(); });
  settle_bind_pose(model, skins_follow_nodes);
  for (Part& part : model.parts) repair_directions(part);
  assign_levels(model);
  if (level_count(model) == 0)
    throw FormatError("it holds no triangles to draw; if it is an animation, declare it under `clips`");
  return faults;
}

void tidy_clips(Model& model) {
  check_transforms(model);
  model = {.nodes = std::move(model.nodes), .skins = std::move(model.skins), .animations = std::move(model.animations)};
  std::erase_if(model.animations, [](const Animation& animation) { return animation.channels.empty(); });
  if (model.animations.empty()) throw FormatError("it holds no animation of a skeleton");
  for (Animation& animation : model.animations) {
    std::set<std::pair<int, Channel::Target>> seen;
    std::erase_if(animation.channels,
                  [&](const Channel& channel) { return !seen.emplace(channel.node, channel.target).second; });
    float start_s = 0;  // glTF has no negative times.
    for (const Channel& channel : animation.channels) start_s = std::min(start_s, channel.times_s.front());
    for (Channel& channel : animation.channels) tidy_channel(channel, start_s);
  }
}

}  // namespace bakewell
