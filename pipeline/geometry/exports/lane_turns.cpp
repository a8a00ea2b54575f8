#include "geometry/exports/lane_turns.h"

#include <algorithm>
#include <tuple>

#include "core/groups.h"
#include "geometry/exports/links.h"

namespace bakewell {
namespace {

constexpr double ahead_rad = radians(45);
constexpr double one_way_hairpin_rad = radians(120);
constexpr double two_way_hairpin_rad = radians(155);

/// From one way to another.
struct Movement {
  int from = 0;
  int to = 0;
  double kerbward_rad = 0;
  bool is_through = false;
};

using Movements = std::vector<Movement>;
using End = int Movement::*;

int count_at(const Movements& movements, End end, int way) {
  return static_cast<int>(
      std::count_if(movements.begin(), movements.end(), [&](const Movement& other) { return other.*end == way; }));
}

class TurnPlanner {
 public:
  TurnPlanner(const std::vector<HubWay>& ins, const std::vector<HubWay>& outs, bool drive_on_right)
      : ins_(ins), outs_(outs) {
    for (int from = 0; from < count_of(ins); ++from) {
      for (int to = 0; to < count_of(outs); ++to)
        movements_.push_back({from, to, turn_rad(ins[from].heading, outs[to].heading) * (drive_on_right ? 1 : -1)});
    }
  }

  std::vector<LaneTurn> plan() {
    drop_needless(
        [&](const Movement& movement) { return outs_[movement.to].link == reverse_of(ins_[movement.from].link); });
    drop_needless([&](const Movement& movement) { return is_hairpin(movement); });
    mark_through();
    for (const Movement& movement : movements_) add_turns(movement);
    for (int from = 0; from < count_of(ins_); ++from)
      serve(&LaneTurn::from, &LaneTurn::from_lane, from, ins_[from].lane_count);
    for (int to = 0; to < count_of(outs_); ++to) serve(&LaneTurn::to, &LaneTurn::to_lane, to, outs_[to].lane_count);
    sort_unique(turns_);
    return turns_;
  }

 private:
  bool is_hairpin(const Movement& movement) const {
    const int one_way_count = int{ins_[movement.from].one_way} + int{outs_[movement.to].one_way};
    return one_way_count > 0 &&
           std::abs(movement.kerbward_rad) > (one_way_count == 2 ? one_way_hairpin_rad : two_way_hairpin_rad);
  }

  /// Traffic turns back only where it cannot go on, or where nothing else leads into the way that goes back.
  template <class TurnsBack>
  void drop_needless(const TurnsBack& turns_back) {
    for (auto movement = movements_.begin(); movement != movements_.end();) {
      const bool is_needless = turns_back(*movement) && count_at(movements_, &Movement::from, movement->from) > 1 &&
                               count_at(movements_, &Movement::to, movement->to) > 1;
      movement = is_needless ? movements_.erase(movement) : movement + 1;
    }
  }

  const Movement* through_at(End end, int way) const {
    const auto found = std::find_if(movements_.begin(), movements_.end(),
                                    [&](const Movement& other) { return other.is_through && other.*end == way; });
    return found == movements_.end() ? nullptr : &*found;
  }

  void mark_through() {
    const auto order = [&](const Movement& movement) {
      const HubWay& in = ins_[movement.from];
      const HubWay& out = outs_[movement.to];
      return std::tuple(in.road != out.road, in.rank + out.rank, -in.lane_count - out.lane_count,
                        std::abs(movement.kerbward_rad));
    };
    std::stable_sort(movements_.begin(), movements_.end(),
                     [&](const Movement& a, const Movement& b) { return order(a) < order(b); });
    for (Movement& movement : movements_) {
      const bool is_only_way = movements_.size() == 1 || ins_[movement.from].road == outs_[movement.to].road;
      movement.is_through = std::abs(movement.kerbward_rad) < (is_only_way ? one_way_hairpin_rad : ahead_rad) &&
                            through_at(&Movement::from, movement.from) == nullptr &&
                            through_at(&Movement::to, movement.to) == nullptr;
    }
  }

  void add_turns(const Movement& movement) {
    const int in_count = ins_[movement.from].lane_count;
    const int out_count = outs_[movement.to].lane_count;
    const auto keeps_to_kerb = [&](End end, End other_end) {
      const Movement* through = through_at(end, movement.*end);
      if (through == nullptr) through = through_at(other_end, movement.*other_end);
      return movement.is_through || movement.kerbward_rad > (through != nullptr ? through->kerbward_rad : 0);
    };
    const bool is_gentle = movement.is_through || std::abs(movement.kerbward_rad) < ahead_rad;
    const int count = is_gentle ? std::min(in_count, out_count) : 1;
    const int first_from = keeps_to_kerb(&Movement::from, &Movement::to) ? 0 : in_count - count;
    const int first_to = keeps_to_kerb(&Movement::to, &Movement::from) ? 0 : out_count - count;
    for (int lane = 0; lane < count; ++lane)
      turns_.push_back({movement.from, movement.to, first_from + lane, first_to + lane});
  }

  /// A lane with no turn shares that of the nearest lane that has one. The through way comes first in the list.
  void serve(int LaneTurn::*way, int LaneTurn::*lane, int number, int lane_count) {
    for (int wanted = 0; wanted < lane_count; ++wanted) {
      const LaneTurn* nearest = nullptr;
      for (const LaneTurn& turn : turns_) {
        if (turn.*way == number &&
            (nearest == nullptr || std::abs(turn.*lane - wanted) < std::abs(nearest->*lane - wanted)))
          nearest = &turn;
      }
      if (nearest == nullptr || nearest->*lane == wanted) continue;
      LaneTurn shared = *nearest;
      shared.*lane = wanted;
      turns_.push_back(shared);
    }
  }

  const std::vector<HubWay>& ins_;
  const std::vector<HubWay>& outs_;
  Movements movements_;
  std::vector<LaneTurn> turns_;
};

}  // namespace

std::vector<LaneTurn> plan_turns(const std::vector<HubWay>& ins, const std::vector<HubWay>& outs, bool drive_on_right) {
  return TurnPlanner(ins, outs, drive_on_right).plan();
}

}  // namespace bakewell
