#include "core/json.h"
#include "formats/collada_text.h"
#include "formats/obj_text.h"
#include "tests/support/models.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("An MTL file gives its maps with their options, its roughness and its metal") {
  Model model;
  const auto materials = read_mtl(
      "newmtl old paint\r\nPr 0.1\r\nNs 900\r\nPm 1\r\nmap_Kd -s 4 2 1 -o 0.5 -clamp on my paint.png\r\n"
      "map_Bump -bm 0.5 n.png\r\nmap_Ks s.png\r\nPc 0\r\nPs 1\r\n",
      model);
  const Material& material = model.materials.at(add_classic_material(model, materials.at("old paint")));
  const Json json = parse_json(material.json);
  const Json& surface = json["pbrMetallicRoughness"];
  CHECK(surface["roughnessFactor"] == 0.1);
  CHECK(surface["metallicFactor"] == 1);
  CHECK(surface["baseColorTexture"]["extensions"]["KHR_texture_transform"].dump() ==
        R"({"offset":[0.5,-1.0],"scale":[4.0,2.0]})");
  CHECK(json["normalTexture"]["scale"] == 0.5);
  CHECK(model.images.at(0).path == "my paint.png");
  CHECK(mentions(model.textures.at(0).sampler_json, "33071"));
  CHECK(kinds_of(material.losses) == Names{"maps", "the material statement `Ps`"});
}

TEST_CASE("What Assimp passes over in OBJ and COLLADA is named") {
  CHECK_NONE(unread_obj_statements("# curv\nv 0 0 0\nf 1 \\\n 2 3\n"));
  CHECK(unread_obj_statements("v 0 0 0\ncurv 0 1 1 2\n").at(0).name == "curv");
  CHECK_NONE(
      unread_collada_elements("<?xml?><COLLADA><!-- <a> --><asset><unit/></asset><extra><b><c/></b></extra></COLLADA>")
          .of_file);
  const Losses lost =
      unread_collada_elements("<COLLADA><library_forces><wind/></library_forces><node/></COLLADA>").of_file;
  REQUIRE(lost.size() == 1);
  CHECK(lost[0].name == "library_forces");
  CHECK(unread_collada_elements("<Name_array>LINEAR BEZIER</Name_array>").of_clips.size() == 1);
}

}  // namespace bakewell
