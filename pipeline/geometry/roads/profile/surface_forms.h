#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "core/box_index.h"
#include "geometry/roads/profile/profile_problem.h"
#include "geometry/solver/bounded_fit.h"

namespace bakewell {

/// The heights and slopes of a problem's surface, as linear forms. Each free station has two unknowns: its height and
/// its crossfall.
class SurfaceForms {
 public:
  /// Another station, and how far along the road it is.
  struct Step {
    int station = 0;
    double run_m = 0;
  };

  explicit SurfaceForms(const std::vector<ProfileStation>& stations);

  int count() const { return count_of(stations_); }
  int unknown_count() const { return unknown_count_; }
  const Frame& frame(int i) const { return stations_[i].station.frame; }
  bool has_next(int i) const { return i + 1 < count() && stations_[i + 1].follows; }
  double run_m(int from, int to) const { return frame(to).chainage_m - frame(from).chainage_m; }
  /// The first station of the unbroken run that one is in.
  int run_of(int i) const { return runs_[i]; }
  /// That many stations ahead or behind, on into the road that carries this one on.
  std::optional<Step> walk(int from, int direction, int steps) const;

  void add_height(LinearForm& form, int i, double factor) const;
  LinearForm height(int i) const;
  LinearForm crossfall(int i) const;
  /// The height of one station's plane at a point.
  void add_plane(LinearForm& form, int i, Vec2 point, double factor) const;
  std::vector<int> blended_with(int i) const;
  /// The height of the blend of some stations at a point.
  LinearForm surface(const std::vector<int>& near, Vec2 point);
  const LinearForm& centre_surface(int i);

 private:
  const std::vector<ProfileStation>& stations_;
  int unknown_count_ = 0;
  std::vector<int> first_unknown_;
  std::vector<int> runs_;
  BoxIndex patch_index_{16};
  std::map<int, std::optional<LinearForm>> centre_surfaces_;
  std::vector<const Station*> blended_;
  std::vector<double> shares_;
};

LinearForm difference(LinearForm to, const LinearForm& from);

/// How much the gradient changes, from the run behind a station to the run ahead.
LinearForm gradient_change(SurfaceForms::Step behind, int i, SurfaceForms::Step ahead,
                           const std::function<LinearForm(int)>& height_of);

}  // namespace bakewell
