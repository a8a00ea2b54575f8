#include <fmt/format.h>

#include "core/json.h"
#include "report/html.h"
#include "steps/orphans.h"

// The report's map and long sections.

namespace bakewell {
namespace {

constexpr int most_pixels = 1200;
constexpr double full_tint_m = 3;

std::string rectangle(const Box& box) {
  return fmt::format(R"(x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}")", box.low.x, box.low.y,
                     box.high.x - box.low.x, box.high.y - box.low.y);
}

std::string points_text(const std::vector<Vec2>& points) {
  std::string text;
  for (const Vec2 point : points) text += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
  return text;
}

std::string titled(const std::string& tag, const std::string& attributes, const std::string& title) {
  return fmt::format("<{0} {1}><title>{2}</title></{0}>", tag, attributes, markup_text(title));
}

std::string terrain_layers(Session& session, const Landscape& landscape, size_t number) {
  StepContext unrecorded(session.build.engine);
  RecordedGround source(session.world.terrain, Stage::source, unrecorded);
  RecordedGround carved(session.world.terrain, Stage::carved, unrecorded);
  const Box bounds = landscape.layout.bounds();
  const Vec2 size = bounds.high - bounds.low;
  const double pixel_m = std::max(landscape.layout.spacing_m, std::max(size.x, size.y) / most_pixels);
  const Cell pixels{ceil_int(size.x / pixel_m), ceil_int(size.y / pixel_m)};
  std::array<std::vector<double>, 3> layers;
  for (int y = 0; y < pixels.y; ++y) {
    for (int x = 0; x < pixels.x; ++x) {
      const Vec2 at = bounds.low + Vec2{size.x * (x + 0.5) / pixels.x, size.y * (y + 0.5) / pixels.y};
      const auto before = source.at(at);
      const auto after = carved.at(at);
      const double raised_m = before && after ? after->z - before->z : 0;
      layers[0].push_back(after ? 0.8 + 0.25 * std::tanh(3 * (after->slope.x + after->slope.y)) : 0.1);
      layers[1].push_back(-raised_m / full_tint_m);
      layers[2].push_back(raised_m / full_tint_m);
    }
  }
  const auto image = [&](size_t layer) {
    return fmt::format(R"(<image {} preserveAspectRatio="none" href="{}"/>)", rectangle(bounds),
                       picture_uri(pixels.x, layers[layer]));
  };
  std::string svg = image(0);
  for (const size_t layer : {1, 2})
    svg += fmt::format(R"svg(<mask id="m{0}-{1}">{2}</mask><rect {3} class="{4}" mask="url(#m{0}-{1})"/>)svg", number,
                       layer, image(layer), rectangle(bounds), layer == 1 ? "cut" : "fill");
  for (const Tile& tile : landscape.tiles)
    svg += titled("rect", "class=\"tile\" " + rectangle(landscape.layout.tile_bounds(tile.cell)), tile.subject.asset);
  return svg;
}

/// The road in runs of one class of gradient.
std::string road_lines(const Road& road, const std::vector<double>& centre_z) {
  const RoadType& type = road.design.type;
  const std::vector<int>& ribs = road.plan.station_ribs;
  const auto class_after = [&](size_t i) {
    const double percent = std::abs(centre_z[ribs[i + 1]] - centre_z[ribs[i]]) /
                           (road.plan.ribs[ribs[i + 1]].chainage_m - road.plan.ribs[ribs[i]].chainage_m) * 100;
    return percent > type.gradient_limit_percent - 1       ? 3
           : percent > type.desirable_gradient_percent     ? 2
           : percent > type.desirable_gradient_percent / 2 ? 1
                                                           : 0;
  };
  std::string svg;
  for (size_t first = 0, end = 0; first + 1 < ribs.size(); first = end) {
    std::vector<Vec2> points{road.plan.ribs[ribs[first]].at};
    for (; end + 1 < ribs.size() && class_after(end) == class_after(first); ++end)
      points.push_back(road.plan.ribs[ribs[end + 1]].at);
    svg += titled("polyline",
                  fmt::format(R"(class="road g{}" stroke-width="{}" points="{}")", class_after(first), type.width_m,
                              points_text(points)),
                  "road/" + road.name);
  }
  return svg;
}

std::map<std::string, std::vector<Vec3>> route_lines(const Build& build) {
  std::map<std::string, std::vector<Vec3>> routes;
  for (const auto& [id, asset] : build.assets) {
    if (!id.starts_with("route/") || !asset.product || asset.product->files.empty()) continue;
    const Json route = Json::parse(build.engine.blobs().get(asset.product->files.front().blob));
    for (const Json& point : route["waypoints"]) routes[id].push_back({point["x"], point["y"], point["z"]});
    if (route["closed"] == true) routes[id].push_back(routes[id].front());
  }
  return routes;
}

/// `band_m` is how far from the ground the profile may lie, or 0 where there is no such limit.
std::string long_section(const std::string& id, const std::vector<Vec3>& line, Ground& ground, double limit_percent,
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
      markup_text(id), box.high.x, steepest_percent, limit_percent,
      band_m > 0 ? plot("limit", natural, band_m) + plot("limit", natural, -band_m) : "", plot("ground", natural, 0),
      plot("profile", profile, 0), box.high.y, box.low.y);
}

}  // namespace

std::string map_svg(Session& session, const Findings& findings) {
  const World& world = session.world;
  if (world.terrain.landscapes.empty()) return "";
  Box bounds;
  std::string svg;
  for (size_t number = 0; number < world.terrain.landscapes.size(); ++number) {
    bounds.add(world.terrain.landscapes[number].layout.bounds());
    svg += terrain_layers(session, world.terrain.landscapes[number], number);
  }
  for (const OrphanGroup& group : find_orphans(session.build.project)) {
    const auto& landscapes = world.terrain.landscapes;
    const auto parent = std::find_if(landscapes.begin(), landscapes.end(),
                                     [&](const Landscape& landscape) { return landscape.name == group.parent; });
    for (const auto& tile : group.tiles)
      svg += titled(
          "rect",
          "class=\"orphan\" " +
              rectangle((parent == landscapes.end() ? landscapes.front() : *parent).layout.tile_bounds(tile.cell)),
          tile.path);
  }
  for (size_t road = 0; road < world.network.roads.size(); ++road)
    svg += road_lines(world.network.roads[road], world.centre_z[road]);
  for (const Junction& junction : world.network.junctions) {
    svg += titled(
        "circle",
        fmt::format(R"(class="junction" cx="{:.1f}" cy="{:.1f}" r="4")", junction.position.x, junction.position.y),
        "junction/" + junction.name);
  }
  for (const auto& [id, line] : route_lines(session.build)) {
    std::vector<Vec2> points;
    for (const Vec3& point : line) points.push_back(point.xy());
    svg += titled("polyline", fmt::format(R"(class="route" points="{}")", points_text(points)), id);
  }
  for (size_t number = findings.size(); number-- > 0;) {
    const Finding& finding = findings[number];
    if (!finding.at) continue;
    svg += fmt::format(R"(<a href="#finding-{}">{}</a>)", number,
                       titled("path",
                              fmt::format(R"(class="pin" data-severity="{}" d="M{:.1f} {:.1f}h0")",
                                          severity_name(finding.severity), finding.at->x, finding.at->y),
                              finding.rule + ": " + finding.message));
  }
  return fmt::format(
      R"(<svg id="map" viewBox="{:.0f} {:.0f} {:.0f} {:.0f}">{}</svg><p class="legend">Drag to pan, scroll to zoom. Gradient: <b class="g0">gentle</b> <b class="g1">moderate</b> )"
      R"(<b class="g2">over desirable</b> <b class="g3">at the limit</b> Ground: <b class="cut">cut</b> <b class="fill">fill</b> Also: <b class="route">route</b> <b class="orphan">orphan</b></p>)",
      bounds.low.x, bounds.low.y, bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y, svg);
}

std::string long_sections(Session& session) {
  StepContext unrecorded(session.build.engine);
  RecordedGround ground(session.world.terrain, Stage::source, unrecorded);
  const Rules& rules = session.build.project.rules;
  std::string html;
  for (const auto& [id, line] : route_lines(session.build))
    html += long_section(id, line, ground, rules.limits.route_grade_percent, 0);
  for (size_t number = 0; number < session.world.network.roads.size(); ++number) {
    const Road& road = session.world.network.roads[number];
    std::vector<Vec3> line;
    for (const int rib : road.plan.station_ribs)
      line.push_back(at_height(road.plan.ribs[rib].at, session.world.centre_z[number][rib]));
    html += long_section("road/" + road.name, line, ground, road.design.type.gradient_limit_percent,
                         road.design.bridge ? 0 : rules.road_limits.cut_or_fill_m);
  }
  return html.empty() ? ""
                      : "<p>The finished profile is black, the natural ground green, and the limits of cut and fill "
                        "are dashed.</p>" +
                            html;
}

}  // namespace bakewell
