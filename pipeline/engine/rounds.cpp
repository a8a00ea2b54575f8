#include "engine/rounds.h"

#include <algorithm>
#include <map>

namespace bakewell {

void Round::run_all(Graph& graph, int rank, const std::function<void(Round&)>& work) {
  std::map<Put, int> first_rounds;
  const auto close = [&](const Put& put, int from, int until) {
    // The view is of an index's whole name, so it ends in a null.
    graph.put(Index<RoundEntry>{std::get<0>(put).data()}, std::get<1>(put), {from, until, std::get<2>(put)});
  };
  for (int number = 0; number != never;) {
    Round round(graph, number, rank);
    try {
      work(round);
    } catch (const RoundBlocked&) {
      round.puts_.clear();
    }
    std::erase_if(first_rounds, [&](const auto& open) {
      if (round.puts_.erase(open.first) > 0) return false;
      close(open.first, open.second, number);
      return true;
    });
    while (!round.puts_.empty())
      first_rounds.emplace(std::move(round.puts_.extract(round.puts_.begin()).value()), number);
    number = round.next_change_;
  }
  for (const auto& [put, from] : first_rounds) close(put, from, never);
}

void Round::expect_change(int round) {
  if (round > number_) next_change_ = std::min(next_change_, round);
}

Names Round::entry_bytes(const Index<RoundEntry>& index, const std::string& key) {
  Names all;
  for (RoundEntry& entry : graph_->entries(index, key)) {
    expect_change(entry.from);
    expect_change(entry.until);
    if (entry.from <= number_ && number_ < entry.until) all.push_back(std::move(entry.bytes));
  }
  std::sort(all.begin(), all.end());
  return all;
}

void Round::drop(const std::string& item, std::string cause) {
  graph_->put(drops_index, item, {number_, rank_, std::move(cause)});
}

std::vector<std::string> Round::causes_of_drops(const std::string& item) {
  std::vector<std::string> causes;
  for (Drop& drop : graph_->entries(drops_index, item)) {
    expect_change(drop.round + 1);
    if (drop.round < number_) causes.push_back(std::move(drop.cause));
  }
  return causes;
}

bool Round::is_being_dropped(const std::string& item) {
  bool is_going = false;
  for (const Drop& drop : graph_->entries(drops_index, item)) {
    if (drop.rank >= rank_) continue;
    expect_change(drop.round);
    expect_change(drop.round + 1);
    is_going = is_going || drop.round == number_;
  }
  return is_going;
}

bool Round::has_reached(int round) {
  expect_change(round);
  return number_ >= round;
}

}  // namespace bakewell
