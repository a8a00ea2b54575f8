#include "kinds/road/adopting.h"

#include <fmt/format.h>

#include <algorithm>

#include "assets/build.h"
#include "core/errors.h"
#include "core/json.h"
#include "formats/map_tags.h"
#include "sources/content_files.h"
#include "sources/files_in_use.h"
#include "sources/map_files.h"

namespace bakewell {

void adopt_networks(NewProject& project) {
  const Project& known = project.build.project();
  if (!world_frame(known)) {
    for (const std::string& path : list_content(known, {"."}).files) {
      if (contains(Names{".osm", ".pbf"}, extension_of(path)))
        project.remarks +=
            printable(path + " is a map. To make a town of it, run `bakewell init --centre LON LAT --size METRES`.") +
            "\n";
    }
    return;
  }
  const FilesInUse in_use(known);
  size_t count = 0;
  for (const std::string& path : list_content(known, {"."}).files) {
    if (!is_vector_map(path) || contains(Names{".json", ".xml"}, extension_of(path)) ||
        !in_use.readers_of(join_path(known.root, path)).empty())
      continue;
    try {
      StepContext unrecorded(project.build.engine);
      std::optional<SourceFault> fault;
      const auto features = read_map_features(unrecorded, world_frame(known), path, {}, fault);
      const auto is_highway = [](const GeoFeature& feature) {
        return feature.shape == GeoFeature::Shape::lines && !MapTags(feature).word("highway").empty();
      };
      if (!features || std::none_of(features->begin(), features->end(), is_highway))
        throw FormatError("it has no line with a `highway`");
      project.add_entry("networks", "town", fmt::format("\n    source: {}\n    preset: osm\n", json_quoted(path)));
      ++count;
    } catch (const FormatError& error) {
      // An archive may be a survey's, which has been spoken of already.
      if (extension_of(path) != ".zip")
        project.remarks += printable(fmt::format("{} is left out: {}.", path, error.what())) + "\n";
    }
  }
  project.count(count, "road network");
  if (count > 0) project.remarks += "OpenStreetMap asks to be credited: see maps.md in the manual.\n";
}

}  // namespace bakewell
