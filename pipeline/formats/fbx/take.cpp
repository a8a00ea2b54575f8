#include "formats/fbx/take.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include "core/errors.h"
#include "core/geometry.h"
#include "core/groups.h"

namespace bakewell {
namespace {

constexpr double longest_likely_take_s = 36'000;
constexpr double repeat_step_s = 1.0 / 60;

double rest_value(const FbxObject& object, const std::string& property, int axis) {
  // Blender writes a morph's weight as a record, and not as a property.
  const double usual = object.record->child(property).value().number;
  const bool is_one = property == "Lcl Scaling" || property == "Visibility";
  return object.vector(property, is_one ? glm::dvec3(1) : glm::dvec3(usual, 0, 0))[axis];
}

class TakeReader {
 public:
  TakeReader(const FbxObject& stack, double seconds_a_tick) : take_{stack.name}, seconds_a_tick_(seconds_a_tick) {
    for (const FbxObject* layer : stack.children_of("AnimationLayer")) read_layer(*layer);
    take_.start_s = stack.number("LocalStart", 0) * seconds_a_tick;
    take_.stop_s = stack.number("LocalStop", 0) * seconds_a_tick;
    // Some exporters write no range, and some the ends of time.
    const bool has_range = take_.stop_s > take_.start_s && take_.stop_s - take_.start_s < longest_likely_take_s;
    if (has_range) return;
    const bool has_keys = first_key_s_ <= last_key_s_;
    take_.start_s = has_keys ? first_key_s_ : 0;
    take_.stop_s = has_keys ? last_key_s_ : 0;
  }

  FbxTake take() && { return std::move(take_); }

 private:
  /// Nothing if it has no keys.
  std::optional<FbxTrack> read_track(const FbxObject& source, const FbxObject& target, const std::string& property) {
    FbxTrack track;
    bool has_keys = false;
    const bool is_vector = source.property("d|X") != nullptr || property.starts_with("Lcl ");
    for (int axis = 0; axis < (is_vector ? 3 : 1); ++axis) {
      const std::string component = is_vector ? std::string("d|") + "XYZ"[axis] : "d|" + property;
      const double rest = rest_value(target, property, axis);
      const double constant = source.number(component, rest);
      FbxCurve& curve = track.curves[axis] = FbxCurve(constant);
      for (const FbxLink& link : source.children) {
        const std::vector<double>& ticks = link.object->record->child("KeyTime").array;
        if (ticks.empty() || (is_vector && link.property != component)) continue;
        curve = FbxCurve(*link.object->record, seconds_a_tick_, constant);
        first_key_s_ = std::min(first_key_s_, ticks.front() * seconds_a_tick_);
        last_key_s_ = std::max(last_key_s_, ticks.back() * seconds_a_tick_);
        has_keys = true;
      }
      // Keys are floats, and what is at rest is not.
      const bool is_at_rest =
          curve.is_constant() && std::abs(curve.at(0) - rest) <= 1e-4 * std::max(1.0, std::abs(rest));
      track.differs_from_rest = track.differs_from_rest || !is_at_rest;
    }
    return has_keys ? std::optional(std::move(track)) : std::nullopt;
  }

  void read_layer(const FbxObject& layer) {
    if (layer.number("Mute", 0) != 0) return;
    const bool is_base = !has_base_;
    has_base_ = true;
    for (const FbxObject* source : layer.children_of("AnimationCurveNode")) {
      for (const FbxLink& target : source->parents) {
        auto track = target.property.empty() ? std::nullopt : read_track(*source, *target.object, target.property);
        if (!track) continue;
        // A later layer that overrides in full is no blend.
        const bool overrides = layer.number("BlendMode", 0) != 0 && layer.number("Weight", 100) == 100;
        if (is_base || overrides) {
          take_.tracks[{target.object, target.property}] = std::move(*track);
        } else {
          take_.losses.push_back(
              {"blended animation layers", layer.name, "Merge or bake the animation layers before you export."});
        }
      }
    }
  }

  FbxTake take_;
  double seconds_a_tick_;
  double first_key_s_ = infinity;
  double last_key_s_ = -infinity;
  bool has_base_ = false;
};

}  // namespace

const FbxTrack* FbxTake::track(const FbxObject& object, const std::string& property) const {
  const auto found = tracks.find({&object, property});
  return found == tracks.end() ? nullptr : &found->second;
}

bool FbxTake::does_anything() const {
  return !losses.empty() ||
         std::any_of(tracks.begin(), tracks.end(), [](const auto& entry) { return entry.second.differs_from_rest; });
}

std::vector<double> FbxTake::times_of(const std::vector<const FbxTrack*>& some_tracks) const {
  std::vector<double> times{start_s, stop_s};
  bool extrapolates = false;
  for (const FbxTrack* one : some_tracks) {
    if (one == nullptr) continue;
    for (const FbxCurve& curve : one->curves) {
      append(times, curve.times_s());
      extrapolates = extrapolates || curve.extrapolates();
    }
  }
  const double repeated_s = extrapolates ? std::min(stop_s - start_s, longest_likely_take_s) : 0;
  for (int step = 0; step * repeat_step_s < repeated_s; ++step) times.push_back(start_s + step * repeat_step_s);
  std::erase_if(times, [&](double time_s) { return time_s < start_s || time_s > stop_s; });
  sort_unique(times);
  return times;
}

std::vector<FbxTake> read_fbx_takes(const FbxScene& scene) {
  std::vector<FbxTake> takes;
  for (const FbxObject& object : scene.objects()) {
    if (object.kind() == "AnimationStack") takes.push_back(TakeReader(object, scene.seconds_a_tick()).take());
  }
  return takes;
}

}  // namespace bakewell
