#pragma once

#include <map>
#include <string>
#include <vector>

#include "kinds/mesh/facts.h"
#include "report/exhibit.h"

namespace bakewell {

/// Where one of a mesh's images is on the page.
struct PageImage {
  std::string key;  ///< Of its attachment.
  bool is_see_through = false;
};
/// By the URIs that its files have before they are linked.
using PageImages = std::map<std::string, PageImage>;

PageImages page_images(Build& build, const MeshFacts& facts);

/// One of those files, with the key of each image's attachment for its URI.
std::string with_page_images(std::string_view glb, const PageImages& images);

/// The same, for the page's viewer. Every level is in the scene, and the `extras` of each node that has a mesh give its
/// `level`, which is -1 for one that is never drawn, and the `piece` that it is a level of.
std::string glb_for_viewer(std::string_view glb, const PageImages& images, int level_total);

}  // namespace bakewell
