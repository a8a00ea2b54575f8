#include <algorithm>
#include <atomic>
#include <chrono>
#include <numeric>
#include <thread>

#include "engine/action_result.h"
#include "engine/cache_store.h"
#include "engine/memory_budget.h"
#include "engine/shard.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("Every item goes to exactly one shard, and their costs are about equal") {
  Dice dice(1);
  std::vector<Shard::Work> work;
  std::vector<double> costs;
  for (int item = 0; item < 2000; ++item) {
    work.push_back({dice.between(1, 10), {square(dice.between(0, 100)), dice.between(0, 5000)}});
    costs.push_back(work.back().cost);
  }
  const double total = std::accumulate(costs.begin(), costs.end(), 0.0);
  for (const int count : {1, 2, 5, 16}) {
    for (const bool by_area : {false, true}) {
      std::vector<int> owners(work.size());
      double area_m2 = 0;
      for (int index = 0; index < count; ++index) {
        const Shard shard{index, count};
        const std::vector<bool> own = by_area ? shard.share_by_area(work) : shard.share_by_cost(costs);
        double load = 0;
        Box box;
        for (size_t i = 0; i < own.size(); ++i) {
          if (!own[i]) continue;
          ++owners[i];
          load += costs[i];
          box.add(work[i].at);
        }
        CHECK_NEAR(load, total / count, 20);
        area_m2 += (box.high.x - box.low.x) * (box.high.y - box.low.y);
      }
      CHECK(owners == std::vector<int>(work.size(), 1));
      if (by_area) CHECK(area_m2 <= 10'000 * 5000);
    }
  }
  CHECK(Shard{1, 3}.own_part_first(6) == std::vector<size_t>{2, 3, 1, 0, 5, 4});
}

TEST_CASE("An action result is laid out as Bazel's, and what a server adds is skipped") {
  const Hash hash = hash_bytes("blob");
  const std::string message = write_action_result({{"a", hash, 300}});
  CHECK(message ==
        "\x12\x4A\x0A\x01"
        "a"
        "\x12\x45\x0A\x40" +
            hash.hex() + "\x10\xAC\x02");
  const auto listed = read_action_result("\x20\x01" + message + "\x4A\x03\x0A\x01w");
  REQUIRE(listed.size() == 1);
  CHECK(listed[0].hash == hash);
  CHECK(listed[0].size == 300);
  for (size_t size = 1; size < message.size(); ++size)
    CHECK_THROWS_AS(read_action_result(message.substr(0, size)), FormatError);
}

TEST_CASE("A cache's public name holds no credentials") {
  CHECK(public_name("https://farm:p@ss/word@cache.example/a?token=x") == "https://cache.example/a");
  CHECK(public_name("/mnt/a@b") == "/mnt/a@b");
}

TEST_CASE("Steps take turns within a memory budget, and one that exceeds it runs alone") {
  MemoryBudget budget(100);
  std::atomic<int> held = 0;
  std::atomic<bool> exceeded = false;
  const auto work = [&] {
    for (int turn = 0; turn < 25; ++turn) {
      const int bytes = turn % 10 == 0 ? 500 : 40;
      budget.take(bytes, false);
      if ((held += bytes) > std::max(100, bytes)) exceeded = true;
      std::this_thread::sleep_for(std::chrono::microseconds(100));
      held -= bytes;
      budget.give_back(bytes);
    }
  };
  std::vector<std::thread> threads(8);
  for (std::thread& thread : threads) thread = std::thread(work);
  for (std::thread& thread : threads) thread.join();
  CHECK_FALSE(exceeded);
}

}  // namespace bakewell
