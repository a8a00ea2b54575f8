#include "geometry/traffic/lane_turns.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/groups.h"
#include "geometry/traffic/links.h"

namespace bakewell {
namespace {

constexpr double ahead_rad = radians(45);
constexpr double one_way_hairpin_rad = radians(120);
constexpr double two_way_hairpin_rad = radians(155);

/// From one way to another.
struct Course {
  int from = 0;
  int to = 0;
  double kerbward_rad = 0;
  bool is_through = false;
};

using Courses = std::vector<Course>;
using End = int Course::*;

int count_at(const Courses& courses, End end, int way) {
  return static_cast<int>(
      std::count_if(courses.begin(), courses.end(), [&](const Course& other) { return other.*end == way; }));
}

class TurnPlanner {
 public:
  TurnPlanner(const std::vector<HubWay>& ins, const std::vector<HubWay>& outs, bool drive_on_right,
              const IsLawful& is_lawful)
      : ins_(ins), outs_(outs), drive_on_right_(drive_on_right) {
    for (int from = 0; from < count_of(ins); ++from) {
      for (int to = 0; to < count_of(outs); ++to) {
        if (is_lawful && !is_lawful(ins[from].link, outs[to].link)) continue;
        courses_.push_back({from, to, turn_rad(ins[from].heading, outs[to].heading) * (drive_on_right ? 1 : -1)});
      }
    }
  }

  std::vector<LaneTurn> plan() {
    drop_needless([&](const Course& course) { return outs_[course.to].link == reverse_of(ins_[course.from].link); });
    drop_needless([&](const Course& course) { return is_hairpin(course); });
    mark_through();
    for (const Course& course : courses_) add_turns(course);
    for (int from = 0; from < count_of(ins_); ++from)
      serve(&LaneTurn::from, &LaneTurn::from_lane, from, ins_[from].lane_count);
    for (int to = 0; to < count_of(outs_); ++to) serve(&LaneTurn::to, &LaneTurn::to_lane, to, outs_[to].lane_count);
    sort_unique(turns_);
    return turns_;
  }

 private:
  bool is_hairpin(const Course& course) const {
    const HubWay& in = ins_[course.from];
    const HubWay& out = outs_[course.to];
    // Two streets that cross aslant are no pair of carriageways.
    const bool are_two_streets = !in.street.empty() && !out.street.empty() && in.street != out.street;
    const bool are_twins = in.one_way && out.one_way && !are_two_streets;
    return (in.one_way || out.one_way) &&
           std::abs(course.kerbward_rad) > (are_twins ? one_way_hairpin_rad : two_way_hairpin_rad);
  }

  /// Traffic turns back only where it cannot go on, or where nothing else leads into the way that goes back.
  template <class TurnsBack>
  void drop_needless(const TurnsBack& turns_back) {
    for (auto course = courses_.begin(); course != courses_.end();) {
      const bool is_needless = turns_back(*course) && count_at(courses_, &Course::from, course->from) > 1 &&
                               count_at(courses_, &Course::to, course->to) > 1;
      course = is_needless ? courses_.erase(course) : course + 1;
    }
  }

  const Course* through_at(End end, int way) const {
    const auto found = std::find_if(courses_.begin(), courses_.end(),
                                    [&](const Course& other) { return other.is_through && other.*end == way; });
    return found == courses_.end() ? nullptr : &*found;
  }

  void mark_through() {
    const auto order = [&](const Course& course) {
      const HubWay& in = ins_[course.from];
      const HubWay& out = outs_[course.to];
      return std::tuple(in.road != out.road, in.rank + out.rank, -in.lane_count - out.lane_count,
                        std::abs(course.kerbward_rad));
    };
    std::stable_sort(courses_.begin(), courses_.end(),
                     [&](const Course& a, const Course& b) { return order(a) < order(b); });
    for (Course& course : courses_) {
      const bool is_only_way = courses_.size() == 1 || ins_[course.from].road == outs_[course.to].road;
      course.is_through = std::abs(course.kerbward_rad) < (is_only_way ? one_way_hairpin_rad : ahead_rad) &&
                          through_at(&Course::from, course.from) == nullptr &&
                          through_at(&Course::to, course.to) == nullptr;
    }
  }

  /// Those of its way in whose arrows point along it. Arrows tell the ways on apart, whatever their angles: at a fork
  /// there may be none that points ahead, and where the road bends, that one may turn sharply.
  std::vector<int> lanes_arrowed_for(const Course& course) const {
    const std::vector<Arrows>& arrows = ins_[course.from].arrows;
    Courses choices = courses_;
    std::erase_if(choices, [&](const Course& other) { return other.from != course.from; });
    if (arrows.empty() || choices.size() < 2) return {};
    const auto straightness = [](const Course& item) {
      return std::pair(!item.is_through, std::abs(item.kerbward_rad));
    };
    const Course& straightest =
        *std::min_element(choices.begin(), choices.end(),
                          [&](const Course& a, const Course& b) { return straightness(a) < straightness(b); });
    const auto [least, most] =
        std::minmax_element(choices.begin(), choices.end(),
                            [](const Course& a, const Course& b) { return a.kerbward_rad < b.kerbward_rad; });
    const bool has_ahead = std::any_of(arrows.begin(), arrows.end(), [](const Arrows& lane) { return lane.ahead; });
    const double parting_rad = has_ahead ? straightest.kerbward_rad : (least->kerbward_rad + most->kerbward_rad) / 2;
    const bool goes_right = (course.kerbward_rad > parting_rad) == drive_on_right_;
    std::vector<int> lanes;
    for (int lane = 0; lane < count_of(arrows); ++lane) {
      const bool points_aside = goes_right ? arrows[lane].right : arrows[lane].left;
      if (has_ahead && course.to == straightest.to ? arrows[lane].ahead : points_aside) lanes.push_back(lane);
    }
    return lanes;
  }

  void add_turns(const Course& course) {
    const int in_count = ins_[course.from].lane_count;
    const int out_count = outs_[course.to].lane_count;
    const auto keeps_to_kerb = [&](End end, End other_end) {
      const Course* through = through_at(end, course.*end);
      if (through == nullptr) through = through_at(other_end, course.*other_end);
      return course.is_through || course.kerbward_rad > (through != nullptr ? through->kerbward_rad : 0);
    };
    const bool is_gentle = course.is_through || std::abs(course.kerbward_rad) < ahead_rad;
    const bool leaves_kerbward = keeps_to_kerb(&Course::from, &Course::to);
    std::vector<int> lanes = lanes_arrowed_for(course);
    if (lanes.empty()) {
      lanes.resize(static_cast<size_t>(is_gentle ? std::min(in_count, out_count) : 1));
      std::iota(lanes.begin(), lanes.end(), leaves_kerbward ? 0 : in_count - count_of(lanes));
    }
    const int first_to = keeps_to_kerb(&Course::to, &Course::from) ? 0 : out_count - count_of(lanes);
    for (int k = 0; k < count_of(lanes); ++k)
      turns_.push_back({course.from, course.to, lanes[k], std::clamp(first_to + k, 0, out_count - 1)});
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
  bool drive_on_right_;
  Courses courses_;
  std::vector<LaneTurn> turns_;
};

}  // namespace

std::vector<LaneTurn> plan_turns(const std::vector<HubWay>& ins, const std::vector<HubWay>& outs, bool drive_on_right,
                                 const IsLawful& is_lawful) {
  return TurnPlanner(ins, outs, drive_on_right, is_lawful).plan();
}

}  // namespace bakewell
