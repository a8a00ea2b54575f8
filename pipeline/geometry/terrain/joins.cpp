#include "geometry/terrain/joins.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>

#include "core/groups.h"

namespace bakewell {
namespace {

void extend_line(std::vector<float>& line, int reach) {
  const std::vector<float> ground = line;
  const int size = count_of(line);
  const auto has_ground = [&](int at) { return at >= 0 && at < size && !std::isnan(ground[at]); };
  // Where two edges face each other across a void, the nearer has each sample.
  std::vector<int> distances(line.size(), reach + 1);
  for (int edge = 0; edge < size; ++edge) {
    for (const int outward : {-1, 1}) {
      int mirrored = edge;
      for (int step = 1; step <= reach && has_ground(edge); ++step) {
        const int at = edge + step * outward;
        if (at < 0 || at >= size || has_ground(at) || distances[at] <= step) break;
        if (has_ground(mirrored - outward)) mirrored -= outward;
        line[at] = 2 * ground[edge] - ground[mirrored];
        distances[at] = step;
      }
    }
  }
}

/// Of its eight, and itself.
template <class Visit>
void for_each_neighbour(const HeightImage& image, size_t sample, const Visit& visit) {
  const int own_x = static_cast<int>(sample % image.width);
  const int own_y = static_cast<int>(sample / image.width);
  for (int y = std::max(own_y - 1, 0); y <= std::min(own_y + 1, image.height - 1); ++y) {
    for (int x = std::max(own_x - 1, 0); x <= std::min(own_x + 1, image.width - 1); ++x) visit(image.index(x, y));
  }
}

/// A difference on its way out from a survey's edge.
struct Carried {
  size_t sample = 0;
  float delta_m = 0;
  Vec2 from;  ///< The nearest sample that had one of its own.
};

Vec2 place_of_sample(const HeightImage& image, size_t sample) {
  const size_t row = sample / image.width;
  return {static_cast<double>(sample % image.width), static_cast<double>(row)};
}

/// The mean of those beside it, which also smooths what is carried.
Carried carried_to(size_t sample, const HeightImage& delta, const std::vector<Vec2>& origins) {
  const Vec2 place = place_of_sample(delta, sample);
  Vec2 nearest{infinity, infinity};
  double sum_m = 0;
  int count = 0;
  for_each_neighbour(delta, sample, [&](size_t other) {
    if (std::isnan(delta.metres[other])) return;
    sum_m += delta.metres[other];
    ++count;
    if (distance(place, origins[other]) < distance(place, nearest)) nearest = origins[other];
  });
  return {sample, static_cast<float>(sum_m / count), nearest};
}

/// It is carried ring by ring, and then fades by its true distance, as rings have corners.
void fade_outward(HeightImage& delta, const SurveyLayer& over, int band) {
  std::vector<float>& metres = delta.metres;
  std::vector<Vec2> origins;
  std::vector<size_t> ring;
  for (size_t sample = 0; sample < metres.size(); ++sample) {
    origins.push_back(place_of_sample(delta, sample));
    if (!std::isnan(metres[sample])) ring.push_back(sample);
  }
  for (int number = 1; number < band; ++number) {
    std::vector<size_t> next;
    for (const size_t sample : ring) {
      for_each_neighbour(delta, sample, [&](size_t other) {
        if (std::isnan(metres[other]) && !over.covers(other)) next.push_back(other);
      });
    }
    sort_unique(next);
    std::vector<Carried> arrivals;
    arrivals.reserve(next.size());
    for (const size_t sample : next) arrivals.push_back(carried_to(sample, delta, origins));
    for (const auto& [sample, delta_m, from] : arrivals) {
      metres[sample] = delta_m;
      origins[sample] = from;
    }
    ring = std::move(next);
  }
  for (size_t sample = 0; sample < metres.size(); ++sample)
    metres[sample] *= static_cast<float>(ease(1 - distance(place_of_sample(delta, sample), origins[sample]) / band));
}

}  // namespace

void extend_into_voids(HeightImage& image, int reach) {
  const auto is_void = [](float height_m) { return std::isnan(height_m); };
  for (const bool is_row : {true, false}) {
    std::vector<float> line(is_row ? image.width : image.height);
    for (int number = 0; number < (is_row ? image.height : image.width); ++number) {
      const auto sample = [&](int at) -> float& {
        return image.metres[is_row ? image.index(at, number) : image.index(number, at)];
      };
      for (int at = 0; at < count_of(line); ++at) line[at] = sample(at);
      if (std::none_of(line.begin(), line.end(), is_void)) continue;
      extend_line(line, reach);
      for (int at = 0; at < count_of(line); ++at) sample(at) = line[at];
    }
  }
}

void lay_over(SurveyLayer& under, SurveyLayer over, int band) {
  std::vector<float>& ground = under.heights.metres;
  assert(ground.size() == over.heights.metres.size());
  for (size_t i = 0; i < ground.size(); ++i) {
    if (over.source[i] == SurveyLayer::filled_void && under.source[i] >= 0) over.source[i] = SurveyLayer::no_ground;
  }
  HeightImage delta = over.heights;
  for (size_t i = 0; i < ground.size(); ++i)
    delta.metres[i] = over.covers(i) ? delta.metres[i] - ground[i] : std::numeric_limits<float>::quiet_NaN();
  fade_outward(delta, over, band);
  for (size_t i = 0; i < ground.size(); ++i) {
    if (over.covers(i) || std::isnan(ground[i])) {
      ground[i] = over.heights.metres[i];
      under.source[i] = over.source[i];
    } else if (!std::isnan(delta.metres[i])) {
      ground[i] += delta.metres[i];
    }
  }
}

}  // namespace bakewell
