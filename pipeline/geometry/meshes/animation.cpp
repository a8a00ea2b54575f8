#include "geometry/meshes/animation.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <set>
#include "core/errors.h"
#include "core/groups.h"

namespace bakewell {
namespace {

glm::dquat as_rotation(const std::vector<double>& value) {
  return glm::normalize(glm::dquat(value[3], value[0], value[1], value[2]));
}

void tidy_channel(Channel& channel, float start_s) {
  if (!all_finite(channel.times_s) || !all_finite(channel.values))
    throw FormatError("an animation has a key that is not a number");
  const size_t key_size = channel.values.size() / channel.times_s.size();
  const size_t value_offset = channel.interpolation == Channel::Interpolation::cubic ? channel.width() : 0;
  Channel tidy{channel.node, channel.target, channel.interpolation};
  for (size_t key = 0; key < channel.times_s.size(); ++key) {
    if (key > 0 && channel.times_s[key] < channel.times_s[key - 1])
      throw FormatError("an animation's keys are not in the order of their times");
    // Two keys at one time make a jump, which glTF can hold only if they are a moment apart.
    const float earliest_s = key == 0 ? 0 : std::nextafter(tidy.times_s.back(), std::numeric_limits<float>::max());
    tidy.times_s.push_back(std::max(channel.times_s[key] - start_s, earliest_s));
    const float* numbers = &channel.values[key * key_size];
    const float* value = numbers + value_offset;
    const bool is_rotation = channel.target == Channel::Target::rotation;
    const float size = is_rotation ? std::sqrt(std::inner_product(value, value + 4, value, 0.0F)) : 1;
    if (size == 0) throw FormatError("an animation has a rotation of no length");
    for (size_t k = 0; k < key_size; ++k) tidy.values.push_back(numbers[k] / size);
  }
  channel = std::move(tidy);
}

}  // namespace

std::vector<double> value_at(const Channel& channel, double time_s) {
  const Floats& times = channel.times_s;
  const size_t width = channel.width();
  const bool cubic = channel.interpolation == Channel::Interpolation::cubic;
  const auto numbers = [&](size_t index) {
    const float* first = &channel.values[index * width];
    return std::vector<double>(first, first + width);
  };
  const auto key_value = [&](size_t key) { return numbers(cubic ? 3 * key + 1 : key); };
  const auto next = static_cast<size_t>(std::upper_bound(times.begin(), times.end(), time_s) - times.begin());
  if (next == 0) return key_value(0);
  const size_t key = next - 1;
  if (next == times.size() || channel.interpolation == Channel::Interpolation::step) return key_value(key);

  const double span_s = double{times[next]} - times[key];
  const double t = (time_s - times[key]) / span_s;
  std::vector<double> value = key_value(key);
  const std::vector<double> end = key_value(next);
  if (cubic) {
    const std::vector<double> slope_out = numbers(3 * key + 2);
    const std::vector<double> slope_in = numbers(3 * next);
    for (size_t k = 0; k < width; ++k) {
      value[k] = std::lerp(value[k], end[k], t * t * (3 - 2 * t));
      value[k] += span_s * t * (1 - t) * ((1 - t) * slope_out[k] - t * slope_in[k]);
    }
  } else if (channel.target == Channel::Target::rotation) {
    const glm::dquat turn = glm::slerp(as_rotation(value), as_rotation(end), t);
    value = {turn.x, turn.y, turn.z, turn.w};
  } else {
    for (size_t k = 0; k < width; ++k) value[k] = std::lerp(value[k], end[k], t);
  }
  return value;
}

glm::dquat rotation_at(const Channel& channel, double time_s) { return as_rotation(value_at(channel, time_s)); }

void play(const Animation& clip, double time_s, std::vector<Transform>& locals) {
  for (const Channel& channel : clip.channels) {
    Transform& local = locals[channel.node];
    if (channel.target == Channel::Target::rotation) {
      const glm::dquat turn = rotation_at(channel, time_s);
      local.rotation = {turn.x, turn.y, turn.z, turn.w};
    } else if (channel.target != Channel::Target::weights) {
      auto& vector = channel.target == Channel::Target::scale ? local.scale : local.translation;
      std::copy_n(value_at(channel, time_s).begin(), vector.size(), vector.begin());
    }
  }
}

double duration_s_of(const Animation& clip) {
  double duration_s = 0;
  for (const Channel& channel : clip.channels) duration_s = std::max<double>(duration_s, channel.times_s.back());
  return duration_s;
}

void tidy_animations(Model& model) {
  std::map<int, size_t> morph_counts;
  for (const Part& part : model.parts) morph_counts[part.node] = part.morphs.size();
  for (Animation& animation : model.animations) {
    std::set<std::pair<int, Channel::Target>> seen;
    std::erase_if(animation.channels, [&](const Channel& channel) {
      const bool has_no_morphs = channel.target == Channel::Target::weights && morph_counts[channel.node] == 0;
      return has_no_morphs || !seen.emplace(channel.node, channel.target).second;
    });
    float start_s = 0;  // glTF has no negative times.
    for (const Channel& channel : animation.channels) start_s = std::min(start_s, channel.times_s.front());
    for (Channel& channel : animation.channels) {
      if (channel.target == Channel::Target::weights && channel.width() != morph_counts[channel.node])
        throw FormatError("an animation's weights do not match the morph targets of its mesh");
      tidy_channel(channel, start_s);
    }
  }
}

}  // namespace bakewell
