#pragma once

#include <string>

#include "assets/build.h"
#include "report/catalogue.h"

// The units that say what the page is to show. Only a build that `is_for_page` has them.

namespace bakewell {

void follow_exhibits(Graph& graph);

/// In the unit that has made the asset.
void put_exhibit(Build& build, const Asset& asset);

/// Once the tasks are over.
void update_exhibits(Build& build);

/// Gives `news` the exhibits that have changed since the run that left `bookmark`, and returns the next bookmark. It
/// gives them all if any other run has come between, or if there is no bookmark.
std::string collect_exhibits(Build& build, const std::string& bookmark, PageNews& news);

}  // namespace bakewell
