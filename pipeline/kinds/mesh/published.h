#pragma once

#include <string>
#include <vector>

#include "assets/build.h"
#include "geometry/meshes/model.h"
#include "kinds/mesh/facts.h"

// A mesh as its files hold it, for those who show it.

namespace bakewell {

int level_of_published_node(const std::string& name, int level_total);

/// With each part's level read from its node's name.
std::vector<Model> published_models(const BlobStore& blobs, const std::vector<OutputFile>& files, int level_total);

/// By which `MeshFacts` knows an image of a file that is not linked.
std::string unlinked_uri(const Image& image);

/// The small copy of one of a mesh's images, or an empty one if that was not found. The files must not be linked.
Thumbnail thumbnail_of(Build& build, const MeshFacts& facts, const Image& image);

/// Level 0 at rest, as one mesh of that name on one node, with no skin, morphs or clips. Images that are not embedded
/// keep their paths from the mesh's own file.
Model still_model(const BlobStore& blobs, const std::vector<OutputFile>& files, int level_total,
                  const std::string& name);
/// The same with every level, which each part has the number of.
Model still_levels(const BlobStore& blobs, const std::vector<OutputFile>& files, int level_total,
                   const std::string& name);

}  // namespace bakewell
