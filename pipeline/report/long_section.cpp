#include "report/long_section.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace bakewell {

std::string long_section(const AssetId& id, const std::vector<Vec3>& line, Ground& ground, double limit_percent,
                         double band_m) {
  constexpr Vec2 size{800, 160};
  std::vector<Vec2> profile;
  std::vector<Vec2> natural;
  double steepest_percent = 0;
  Box box;
  for (size_t i = 0; i < line.size(); ++i) {
    const double run_m = i > 0 ? distance(line[i - 1].xy(), line[i].xy()) : 0;
    if (run_m > 0.9) steepest_percent = std::max(steepest_percent, std::abs(line[i].z - line[i - 1].z) / run_m * 100);
    profile.push_back({i > 0 ? profile.back().x + run_m : 0, line[i].z});
    natural.push_back({profile.back().x, ground.at(line[i].xy()).value_or(TerrainPoint{line[i].z}).z});
    box.add(box_of(profile.back(), natural.back() + Vec2{0, band_m + 1}, natural.back() - Vec2{0, band_m + 1}));
  }
  const auto plot = [&](const char* style, const std::vector<Vec2>& points, double lift_m) {
    std::vector<Vec2> drawn;
    for (const Vec2 point : points) {
      const Vec2 at{point.x / box.high.x * size.x, (box.high.y - point.y - lift_m) / (box.high.y - box.low.y) * size.y};
      if (drawn.empty() || at.x - drawn.back().x >= 4 || point == points.back()) drawn.push_back(at);
    }
    return fmt::format(R"(<polyline class="{}" points="{}"/>)", style, points_text(drawn));
  };
  return fmt::format(
      R"(<details class="item"><summary>{} <small>{:.0f} m long, {:.1f}% at its steepest, limit {:g}%</small></summary><svg class="section" viewBox="0 0 800 160">{}{}{})"
      R"(<text x="4" y="12">{:.0f} m</text><text x="4" y="156">{:.0f} m</text></svg></details>)",
      markup_text(id.text()), box.high.x, steepest_percent, limit_percent,
      band_m > 0 ? plot("limit", natural, band_m) + plot("limit", natural, -band_m) : "", plot("ground", natural, 0),
      plot("profile", profile, 0), box.high.y, box.low.y);
}

}  // namespace bakewell
