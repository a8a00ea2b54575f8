#include "geometry/roads/profile/surface_forms.h"

#include <algorithm>
#include "core/groups.h"
#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

// Taken off every share of a blend. That moves the surface by under a millimetre, and halves the work of a solve.
constexpr double negligible_share = 1e-3;

}  // namespace

SurfaceForms::SurfaceForms(const std::vector<ProfileStation>& stations) : stations_(stations) {
  for (int i = 0; i < count(); ++i) {
    first_unknown_.push_back(unknown_count_);
    unknown_count_ += stations_[i].held ? 0 : 2;
    runs_.push_back(stations_[i].follows ? runs_.back() : i);
    patch_index_.add(stations_[i].patch < 0 ? Box{} : Box::around(frame(i).at, stations_[i].station.reach_m + 1));
  }
}

void SurfaceForms::add_height(LinearForm& form, int i, double factor) const {
  if (const auto& held = stations_[i].held) {
    form.constant += held->z * factor;
  } else {
    form.terms.push_back({first_unknown_[i], factor});
  }
}

LinearForm SurfaceForms::height(int i) const {
  LinearForm form;
  add_height(form, i, 1);
  return form;
}

LinearForm SurfaceForms::crossfall(int i) const {
  const auto& held = stations_[i].held;
  return held ? LinearForm{{}, held->crossfall} : LinearForm{{{first_unknown_[i] + 1, 1}}};
}

void SurfaceForms::add_plane(LinearForm& form, int i, Vec2 point, double factor) const {
  const Vec2 offset = stations_[i].station.offset_of(point);
  form.terms.reserve(4);
  const int before = i - int{stations_[i].follows};
  const int after = i + int{has_next(i)};
  add_height(form, i, factor);
  if (before != after) {
    add_height(form, after, factor * offset.y / run_m(before, after));
    add_height(form, before, -factor * offset.y / run_m(before, after));
  }
  if (const auto& held = stations_[i].held) {
    form.constant += held->crossfall * factor * offset.x;
  } else {
    form.terms.push_back({first_unknown_[i] + 1, factor * offset.x});
  }
  form.constant -= factor * stations_[i].station.camber_drop_m(offset.x);
}

std::vector<int> SurfaceForms::blended_with(int i) const {
  std::vector<int> near;
  if (stations_[i].patch >= 0)
    near = patch_index_.overlapping(
        Box::around(frame(i).at, std::max(frame(i).half_width_m + 2, stations_[i].station.reach_m)));
  std::erase_if(
      near, [&](int j) { return stations_[j].patch != stations_[i].patch || are_walled_apart(frame(i), frame(j)); });
  for (int j = std::max(runs_[i], i - 4); j < count() && j <= i + 4 && runs_[j] == runs_[i]; ++j) near.push_back(j);
  sort_unique(near);
  return near;
}

LinearForm SurfaceForms::surface(const std::vector<int>& near, Vec2 point) {
  blended_.clear();
  for (const int j : near) blended_.push_back(&stations_[j].station);
  blend_shares(blended_, point, shares_);
  double total = 0;
  for (double& share : shares_) total += share = std::max(0.0, share - negligible_share);
  LinearForm form;
  form.terms.reserve(4 * static_cast<size_t>(count_of(near) - std::count(shares_.begin(), shares_.end(), 0.0)));
  for (size_t k = 0; k < near.size(); ++k) {
    if (shares_[k] > 0) add_plane(form, near[k], point, shares_[k] / total);
  }
  form.collect();
  return form;
}

std::optional<SurfaceForms::Step> SurfaceForms::walk(int from, int direction, int steps) const {
  Step step{from};
  for (; steps > 0; --steps) {
    const auto can_go = [&] { return direction > 0 ? has_next(step.station) : stations_[step.station].follows; };
    if (!can_go()) {
      const int next = stations_[step.station].runs_on_at;
      if (next < 0 || (direction < 0) != (frame(step.station).chainage_m == 0)) return std::nullopt;
      step = {next, step.run_m + distance(frame(step.station).at, frame(next).at)};
      direction = frame(next).chainage_m == 0 ? 1 : -1;
      if (!can_go()) return std::nullopt;
    }
    step = {step.station + direction, step.run_m + std::abs(run_m(step.station, step.station + direction))};
  }
  return step;
}

const LinearForm& SurfaceForms::centre_surface(int i) {
  std::optional<LinearForm>& form = centre_surfaces_[i];
  if (!form) form = surface(blended_with(i), frame(i).at);
  return *form;
}

LinearForm difference(LinearForm to, const LinearForm& from) {
  to.add(from, -1);
  return to;
}

LinearForm gradient_change(SurfaceForms::Step behind, int i, SurfaceForms::Step ahead,
                           const std::function<LinearForm(int)>& height_of) {
  LinearForm form;
  form.add(height_of(ahead.station), 1 / ahead.run_m);
  form.add(height_of(i), -1 / ahead.run_m - 1 / behind.run_m);
  form.add(height_of(behind.station), 1 / behind.run_m);
  return form;
}

}  // namespace bakewell
