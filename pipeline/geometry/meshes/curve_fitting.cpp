#include "geometry/meshes/curve_fitting.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include "core/errors.h"
#include "geometry/meshes/transforms.h"

namespace bakewell {
namespace {

using Value = std::vector<double>;

constexpr double shortest_span_s = 5e-4;
constexpr size_t most_keys = 5'000'000;
// Some engines blend quaternions straight and not along their arc, which is near enough only over a small angle.
constexpr double widest_turn_rad = 0.25;
constexpr double frame_s = 1.0 / 19;
// Uneven, so that no whole number of turns can hide between them.
constexpr std::array probes{0.5, 0.21, 0.83};

class CurveFitter {
 public:
  CurveFitter(Channel& channel, const Sampler& sample, double tolerance, double start_s)
      : channel_(channel),
        sample_(sample),
        tolerance_(tolerance),
        start_s_(start_s),
        time_s_(start_s),
        value_(sample(start_s)) {
    add_key(start_s, value_);
  }

  void extend_to(double end_s, const Value& end) {
    // A float holds a time to about seven digits.
    const double least_span_s = std::max(shortest_span_s, (end_s - start_s_) * 1e-6);
    if (end_s - time_s_ > least_span_s && !is_straight_to(end_s, end)) {
      const double middle_s = (time_s_ + end_s) / 2;
      extend_to(middle_s, sample_(middle_s));
      extend_to(end_s, end);
      return;
    }
    add_key(end_s, end);
  }

 private:
  bool is_rotation() const { return channel_.target == Channel::Target::rotation; }
  static glm::dquat quaternion(const Value& value) { return {value[3], value[0], value[1], value[2]}; }

  static double angle_between(const glm::dquat& a, const glm::dquat& b) {
    const glm::dquat turn = a * glm::conjugate(b);
    return 2 * std::atan2(glm::length(glm::dvec3(turn.x, turn.y, turn.z)), std::abs(turn.w));
  }

  double error_at(double share, const Value& end, const Value& truth) const {
    if (is_rotation()) return angle_between(glm::slerp(quaternion(value_), quaternion(end), share), quaternion(truth));
    double error = 0;
    for (size_t k = 0; k < end.size(); ++k)
      error = std::max(error, std::abs(std::lerp(value_[k], end[k], share) - truth[k]));
    return error;
  }

  bool is_straight_to(double end_s, const Value& end) const {
    const bool is_long = end_s - time_s_ > frame_s;
    if (is_rotation() && is_long && angle_between(quaternion(value_), quaternion(end)) > widest_turn_rad) return false;
    return std::none_of(probes.begin(), probes.end(), [&](double share) {
      return error_at(share, end, sample_(std::lerp(time_s_, end_s, share))) > tolerance_;
    });
  }

  void add_key(double time_s, Value value) {
    if (channel_.times_s.size() >= most_keys)
      throw FormatError("one of its curves needs over 5 million keys; shorten the clip");
    if (is_rotation() && std::inner_product(value.begin(), value.end(), value_.begin(), 0.0) < 0) {
      for (double& number : value) number = -number;
    }
    const Floats numbers(value.begin(), value.end());
    const auto repeats = [&](size_t keys_back) {
      const size_t back = keys_back * numbers.size();
      return channel_.values.size() >= back &&
             std::equal(numbers.begin(), numbers.end(), &channel_.values[channel_.values.size() - back]);
    };
    // Of a run of equal keys, the ends are enough.
    if (repeats(1) && repeats(2)) {
      channel_.times_s.pop_back();
    } else {
      channel_.values.insert(channel_.values.end(), numbers.begin(), numbers.end());
    }
    channel_.times_s.push_back(static_cast<float>(time_s - start_s_));
    time_s_ = time_s;
    value_ = std::move(value);
  }

  Channel& channel_;
  const Sampler& sample_;
  double tolerance_;
  double start_s_;
  double time_s_;  ///< Of the last key.
  Value value_;
};

}  // namespace

Channel fit_channel(int node, Channel::Target target, const std::vector<double>& times_s, const Sampler& sample,
                    double tolerance) {
  Channel channel{node, target};
  CurveFitter fitter(channel, sample, tolerance, times_s.front());
  for (size_t key = 1; key < times_s.size(); ++key) fitter.extend_to(times_s[key], sample(times_s[key]));
  return channel;
}

}  // namespace bakewell
