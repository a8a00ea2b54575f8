#include "engine/retry_policy.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// How long it goes on trying a store that always fails so.
double seconds_of_trying(RetryPolicy& policy, const StoreFailure& failure) {
  double now_s = 0;
  for (int attempt = 0; const auto pause_s = policy.pause_after(failure, attempt, 0, now_s); ++attempt)
    now_s += *pause_s;
  return now_s;
}

}  // namespace

TEST_CASE("Threads that wait for a cache side by side count once") {
  RetryPolicy policy(false);
  for (int thread = 0; thread < 64; ++thread) CHECK(policy.is_worth_going_on(0, 1, 0));
  CHECK(policy.is_worth_going_on(1, 2.5, 0));
  CHECK(!policy.is_worth_going_on(2.5, 4, 0));
  policy.credit(10);
  CHECK(policy.is_worth_going_on(4, 6, 0));
  CHECK(RetryPolicy(true).is_worth_going_on(0, 1000, 0));
}

TEST_CASE("A shard waits out a bad minute, and anything else a few seconds") {
  using Kind = StoreFailure::Kind;
  RetryPolicy shard(true);
  RetryPolicy artist(false);
  CHECK_NEAR(seconds_of_trying(shard, StoreFailure("", Kind::passing)), 70, 5);
  CHECK_NEAR(seconds_of_trying(shard, StoreFailure("", Kind::stalled)), 70, 5);
  CHECK(seconds_of_trying(shard, StoreFailure("", Kind::lasting)) == 0);
  CHECK(shard.pause_after(StoreFailure("", Kind::passing, 20), 0, 0, 0) == 20);
  CHECK(seconds_of_trying(artist, StoreFailure("", Kind::stalled)) == 0);
  const double artist_s = seconds_of_trying(artist, StoreFailure("", Kind::passing));
  CHECK_NEAR(artist_s, 5.5, 0.5);
}

}  // namespace bakewell
