#include "workers/model/draco_decoder.h"

#include <draco/compression/decode.h>
#include "core/errors.h"
#include "geometry/meshes/authored.h"

namespace bakewell {

DracoMesh decode_draco(std::string_view bytes) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) throw FormatError("its Draco compression is damaged, or too new for this build of Bakewell");
  const draco::Mesh& mesh = *decoded.value();
  check_triangle_limit(mesh.num_faces());
  DracoMesh result;
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& point : mesh.face(face)) result.indices.push_back(point.value());
  }
  for (int number = 0; number < mesh.num_attributes(); ++number) {
    const draco::PointAttribute& attribute = *mesh.attribute(number);
    // The accessor says whether to normalise, so the numbers are taken as they are stored.
    draco::GeometryAttribute plain = static_cast<const draco::GeometryAttribute&>(attribute);
    plain.set_normalized(false);
    const auto width = static_cast<size_t>(attribute.num_components());
    std::vector<double>& values = result.attributes[attribute.unique_id()] =
        std::vector<double>(width * mesh.num_points());
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
      if (!plain.ConvertValue(attribute.mapped_index(point), &values[width * point.value()]))
        throw FormatError("its Draco compression is damaged");
    }
  }
  return result;
}

}  // namespace bakewell
