#include "formats/fbx/curve.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include "core/errors.h"
#include "core/groups.h"

namespace bakewell {
namespace {

// A key's flags.
constexpr int64_t holds_flag = 0x2;
constexpr int64_t cubic_flag = 0x8;
constexpr int64_t holds_next_flag = 0x100;
constexpr int64_t tcb_flag = 0x200;
constexpr int64_t user_tangent_flag = 0x400;
constexpr int64_t flat_beside_equal_flag = 0x1000;
constexpr int64_t time_independent_flag = 0x2000;
constexpr int64_t no_overshoot_flag = 0x4000;
constexpr int64_t weighted_out_flag = 0x1000000;
constexpr int64_t weighted_next_in_flag = 0x2000000;

constexpr double jump_s = 1e-4;

/// Four floats for each set of keys. Text files give the bits of each as a whole number.
std::vector<double> attribute_data(const FbxRecord& record) {
  std::vector<double> data = record.child("KeyAttrDataFloat").array;
  const auto is_whole = [](double value) { return value == std::floor(value) && std::abs(value) < 5e9; };
  const auto is_too_large_for_a_slope = [](double value) { return std::abs(value) > 1e7; };
  if (!std::all_of(data.begin(), data.end(), is_whole) ||
      std::none_of(data.begin(), data.end(), is_too_large_for_a_slope))
    return data;
  for (double& value : data) value = std::bit_cast<float>(static_cast<uint32_t>(fbx_whole(value)));
  return data;
}

double bezier(const std::array<double, 4>& points, double t) {
  const double rest = 1 - t;
  return rest * rest * (rest * points[0] + 3 * t * points[1]) + t * t * (3 * rest * points[2] + t * points[3]);
}

/// Where a Bézier from 0 to 1 reaches `target`.
double bezier_parameter(const std::array<double, 4>& points, double target) {
  double low = 0;
  double high = 1;
  for (int halving = 0; halving < 40; ++halving) {
    const double middle = (low + high) / 2;
    (bezier(points, middle) < target ? low : high) = middle;
  }
  return (low + high) / 2;
}

}  // namespace

FbxCurve::FbxCurve(const FbxRecord& record, double seconds_a_tick, double constant) {
  const std::vector<double>& ticks = record.child("KeyTime").array;
  const std::vector<double>& values = record.child("KeyValueFloat").array;
  if (ticks.size() != values.size()) throw FormatError("an animation's keys do not match its times");
  if (!all_finite(ticks) || !all_finite(values)) throw FormatError("an animation has a key that is not a number");
  if (!std::is_sorted(ticks.begin(), ticks.end()))
    throw FormatError("an animation's keys are not in the order of their times");
  for (size_t key = 0; key < ticks.size(); ++key) keys_.push_back({ticks[key] * seconds_a_tick, values[key]});
  if (keys_.empty()) keys_.push_back({.value = constant});
  read_attributes(record);
  for (auto [name, rule] : {std::pair("Pre-Extrapolation", &before_), {"Post-Extrapolation", &after_}}) {
    const FbxValue& type = record.child(name).child("Type").value();
    if (record.has(name))
      *rule = {type.is_text ? type.text.c_str()[0] : static_cast<char>(type.whole),
               record.child(name).child("Repetition").value().number};
  }
  const auto is_flat = [&](const Key& key) {
    return key.value == keys_.front().value && key.in.slope == 0 && key.out.slope == 0;
  };
  if (std::all_of(keys_.begin(), keys_.end(), is_flat)) keys_.resize(1);
}

void FbxCurve::read_attributes(const FbxRecord& record) {
  const std::vector<double>& flags = record.child("KeyAttrFlags").array;
  const std::vector<double>& counts = record.child("KeyAttrRefCount").array;
  std::vector<double> data = attribute_data(record);
  data.resize(4 * flags.size());
  size_t key = 0;
  for (size_t set = 0; set < flags.size(); ++set) {
    const int64_t count = set < counts.size() ? fbx_whole(counts[set]) : 1;
    for (int64_t i = 0; i < count && key < keys_.size(); ++i, ++key) {
      keys_[key].flags = fbx_whole(flags[set]);
      solve_tangents(key, &data[4 * set]);
    }
  }
}

/// A key's data gives its own way out, and the next key's way in.
void FbxCurve::solve_tangents(size_t key, const double* data) {
  Key& here = keys_[key];
  if ((here.flags & cubic_flag) == 0 || (here.flags & holds_flag) != 0 || keys_.size() == 1) return;
  Tangent unused;
  Tangent& next_in = key + 1 < keys_.size() ? keys_[key + 1].in : unused;
  // Two weights in ten-thousandths, packed into a float's bits.
  const auto weights = std::bit_cast<uint32_t>(static_cast<float>(data[2]));
  if ((here.flags & weighted_out_flag) != 0) here.out.weight = (weights & 0xFFFFU) / 1e4;
  if ((here.flags & weighted_next_in_flag) != 0) next_in.weight = (weights >> 16U) / 1e4;

  if ((here.flags & tcb_flag) != 0) {
    const auto chord = [&](size_t to) {
      const bool exists = to > 0 && to < keys_.size() && keys_[to].time_s > keys_[to - 1].time_s;
      return exists ? (keys_[to].value - keys_[to - 1].value) / (keys_[to].time_s - keys_[to - 1].time_s) : 0;
    };
    // Kochanek and Bartels: the data are tension, continuity and bias.
    const double share = (key == 0 || key + 1 == keys_.size() ? 1 : 0.5) * (1 - data[0]);
    const double behind = share * (1 + data[2]) * chord(key);
    const double ahead = share * (1 - data[2]) * chord(key + 1);
    here.in.slope = behind * (1 - data[1]) + ahead * (1 + data[1]);
    here.out.slope = behind * (1 + data[1]) + ahead * (1 - data[1]);
    return;
  }
  next_in.slope = data[1];
  if ((here.flags & user_tangent_flag) != 0) {
    here.out.slope = data[0];
    return;
  }
  // For an automatic key, the data are biases.
  here.in.slope = automatic_slope(key, -here.in.slope);
  here.out.slope = automatic_slope(key, data[0]);
}

double FbxCurve::automatic_slope(size_t key, double bias_percent) const {
  const Key& here = keys_[key];
  const Key& before = keys_[key == 0 ? 0 : key - 1];
  const Key& after = keys_[std::min(key + 1, keys_.size() - 1)];
  const double before_s = here.time_s - before.time_s;
  const double after_s = after.time_s - here.time_s;
  const bool is_beside_equal =
      (before_s > 0 && before.value == here.value) || (after_s > 0 && after.value == here.value);
  if (before_s + after_s <= 0 || ((here.flags & flat_beside_equal_flag) != 0 && is_beside_equal)) return 0;
  const bool may_overshoot = (here.flags & no_overshoot_flag) == 0;
  double slope = (after.value - before.value) / (before_s + after_s);
  if (before_s <= 0 || after_s <= 0) return may_overshoot ? slope : 0;

  const double behind = (here.value - before.value) / before_s;
  const double ahead = (after.value - here.value) / after_s;
  if ((here.flags & time_independent_flag) == 0) {
    slope = (slope + std::lerp(behind, ahead, before_s / (before_s + after_s))) / 2;
    slope = std::lerp(slope, bias_percent > 0 ? ahead : behind, std::abs(bias_percent) / 100);
  }
  if (may_overshoot) return slope;
  if (slope * behind <= 0 || slope * ahead <= 0) return 0;
  // No handle may reach beyond the value of its neighbour.
  return std::copysign(
      std::min({std::abs(slope), std::abs(behind) / here.in.weight, std::abs(ahead) / here.out.weight}), slope);
}

double FbxCurve::between_keys(double time_s) const {
  // A moment later, so that rounding cannot put a jump's own time before it.
  const auto next = std::upper_bound(keys_.begin(), keys_.end(), time_s + 1e-9,
                                     [](double time, const Key& key) { return time < key.time_s; });
  if (next == keys_.begin()) return next->value;
  const Key& key = *(next - 1);
  if (next == keys_.end() || time_s <= key.time_s + 1e-9) return key.value;
  if ((key.flags & holds_flag) != 0) return (key.flags & holds_next_flag) != 0 ? next->value : key.value;
  const double span_s = next->time_s - key.time_s;
  double t = (time_s - key.time_s) / span_s;
  if ((key.flags & cubic_flag) == 0) return std::lerp(key.value, next->value, t);
  if ((key.flags & (weighted_out_flag | weighted_next_in_flag)) != 0)
    t = bezier_parameter({0, key.out.weight, 1 - next->in.weight, 1}, t);
  return bezier({key.value, key.value + key.out.slope * key.out.weight * span_s,
                 next->value - next->in.slope * next->in.weight * span_s, next->value},
                t);
}

double FbxCurve::extrapolated(double time_s, const Extrapolation& rule) const {
  const Key& first = keys_.front();
  const Key& last = keys_.back();
  const double period_s = last.time_s - first.time_s;
  if (period_s <= 0) return between_keys(time_s);
  if (rule.kind == 'K') {
    const double end_s = std::clamp(time_s, first.time_s, last.time_s);
    const double inside_s = end_s + (time_s < end_s ? jump_s : -jump_s);
    return between_keys(end_s) + (time_s - end_s) * (between_keys(end_s) - between_keys(inside_s)) / (end_s - inside_s);
  }
  if (rule.kind != 'R' && rule.kind != 'A' && rule.kind != 'M') return between_keys(time_s);
  double cycle = std::floor((time_s - first.time_s) / period_s);
  if (rule.repeats >= 0) cycle = std::clamp(cycle, -rule.repeats, rule.repeats);
  double into_s = std::clamp(time_s - first.time_s - cycle * period_s, 0.0, period_s);
  if (rule.kind == 'M' && std::fmod(cycle, 2) != 0) into_s = period_s - into_s;
  return between_keys(first.time_s + into_s) + (rule.kind == 'A' ? cycle * (last.value - first.value) : 0);
}

double FbxCurve::at(double time_s) const {
  if (is_constant()) return keys_.front().value;
  if (time_s < keys_.front().time_s) return extrapolated(time_s, before_);
  return time_s > keys_.back().time_s ? extrapolated(time_s, after_) : between_keys(time_s);
}

std::vector<double> FbxCurve::times_s() const {
  std::vector<double> times;
  for (size_t key = 0; key < keys_.size() && !is_constant(); ++key) {
    const Key& here = keys_[key];
    times.push_back(here.time_s);
    if (key + 1 == keys_.size() || here.value == keys_[key + 1].value) continue;
    const double next_s = keys_[key + 1].time_s;
    if (next_s == here.time_s) times.push_back(next_s - jump_s);
    if ((here.flags & holds_flag) != 0)
      times.push_back((here.flags & holds_next_flag) != 0 ? here.time_s + jump_s : next_s - jump_s);
  }
  return times;
}

}  // namespace bakewell
