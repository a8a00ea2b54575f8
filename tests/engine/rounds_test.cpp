#include "engine/rounds.h"

#include <map>

#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

constexpr RoundIndex<int> given_index{{"given"}};
constexpr RoundIndex<int> standing_index{{"standing"}};
constexpr UnitKind standing_unit{"standing"};
constexpr UnitKind judging_unit{"judging"};
constexpr int most_step = 3;

/// Posts in a row. One that is much higher than the nearest on its left is dropped, which gives the next a new
/// neighbour.
class Neighbours {
 public:
  explicit Neighbours(const std::string& path) : state_(path), graph_(state_, {"test", hash_bytes("one"), {}, true}) {
    graph_.follow(given_index.timed, standing_unit);
    graph_.follow(standing_index.timed, judging_unit);
  }

  /// Gives the posts that are left.
  std::vector<int> settle(const std::vector<int>& heights) {
    graph_.run({"posts"}, "", [&] {
      for (int i = 0; i < count_of(heights); ++i)
        Round::put_for_all(graph_, given_index, std::to_string(i), heights[i]);
    });
    graph_.settle();
    do {
      update(standing_unit, 0, [&](Round& round, const std::string& key) {
        if (round.causes_of_drops(key).empty()) round.put(standing_index, key, round.need(given_index, key));
      });
      update(judging_unit, 1, [&](Round& round, const std::string& key) { judge(round, std::stoi(key)); });
    } while (!graph_.stale_keys(standing_unit).empty());
    std::vector<int> left;
    for (int i = 0; i < count_of(heights); ++i) {
      if (Round::last(graph_).find(standing_index, std::to_string(i))) left.push_back(i);
    }
    return left;
  }

  std::map<int, int> work_counts;

 private:
  void update(const UnitKind& kind, int rank, const std::function<void(Round&, const std::string&)>& work) {
    for (const std::string& key : graph_.stale_keys(kind))
      graph_.run(kind, key, [&] { Round::run_all(graph_, rank, [&](Round& round) { work(round, key); }); });
    graph_.settle();
  }

  void judge(Round& round, int post) {
    ++work_counts[post];
    const int height = round.need(standing_index, std::to_string(post));
    std::optional<int> beside;
    for (int other = post - 1; other >= 0 && !beside; --other)
      beside = round.find(standing_index, std::to_string(other));
    if (beside && height - *beside > most_step) round.drop(std::to_string(post), "too high");
  }

  State state_;
  Graph graph_;
};

}  // namespace

TEST_CASE("Items that drop each other end the same, whatever an earlier run had dropped") {
  const Scratch folder;
  Neighbours kept(folder.path("kept.db"));
  Dice dice(1);
  std::vector<int> heights(12);
  size_t most_dropped = 0;
  for (int edit = 0; edit < 60; ++edit) {
    heights[dice.below(12)] = dice.below(9);
    Neighbours fresh(folder.path("fresh.db"));
    const std::vector<int> left = fresh.settle(heights);
    REQUIRE(kept.settle(heights) == left);
    for (size_t i = 1; i < left.size(); ++i) CHECK(heights[left[i]] - heights[left[i - 1]] <= most_step);
    most_dropped = std::max(most_dropped, heights.size() - left.size());
  }
  CHECK(most_dropped > 2);
}

TEST_CASE("A unit that is far from a dropped item does its work once") {
  const Scratch folder;
  Neighbours row(folder.path("state.db"));
  CHECK(row.settle({0, 5, 5, 0, 0, 0, 0}) == std::vector{0, 3, 4, 5, 6});
  CHECK(row.work_counts.at(6) == 1);
  CHECK(row.work_counts.at(3) > 1);
}

}  // namespace bakewell
