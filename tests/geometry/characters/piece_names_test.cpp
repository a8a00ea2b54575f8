#include "geometry/characters/piece_names.h"

#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A name is read word by word, however its words are joined") {
  for (const char* name : {"redHat02", "SK_HAIR_long", "boots.001", "Male_Ranger_Head_Hood", "Dress"})
    CHECK(is_named_as_garment(name));
  for (const char* name : {"Hatchet", "Captain", "Body", ""}) CHECK_FALSE(is_named_as_garment(name));
  CHECK(body_part_named("Witch_Legs") == "leg");
  CHECK(body_part_named("Knight_ArmLeft") == "arm");
  CHECK(body_part_named("Head_Hood").empty());
  CHECK(is_plainly_a_garment({"mesh3", "hood"}));
  CHECK_FALSE(is_plainly_a_garment({"Head_Hood"}));
  CHECK(loose_bone_name("mixamorig:Hips") == "hips");
  CHECK(is_default_bone_name("Bone.003"));
  CHECK_FALSE(is_default_bone_name("Hips"));
  CHECK_FALSE(is_default_bone_name("頭"));
}

}  // namespace bakewell
