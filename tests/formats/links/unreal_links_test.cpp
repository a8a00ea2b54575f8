#include "formats/links/unreal_links.h"

#include "tests/support/game_projects.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("Unreal's settings require their maps and classes, and not what they redirect or take away") {
  const FileLinks file = read_unreal_settings(R"text([/Script/EngineSettings.GameMapsSettings]
GameDefaultMap=/Game/Maps/Main.Main
EditorStartupMap=/Game/Maps/Test
GlobalDefaultGameMode="/Game/Rules/BP_Mode.BP_Mode_C"
GameInstanceClass=/Script/Engine.GameInstance
;ServerDefaultMap=/Game/Maps/Old.Old
+MapsToCook=(FilePath="/Game/Maps/Cave")
-MapsToCook=(FilePath="/Game/Maps/Gone")
+DirectoriesToAlwaysCook=(Path="/Game/Items")
+ClassRedirects=(OldName="/Game/Was.Was_C",NewName="/Game/Is.Is_C")
Homepage=https://example.org/a.html
)text");
  CHECK(link_texts(file) == Names{"required /Game/Maps/Main", "wanted /Game/Maps/Test", "required /Game/Rules/BP_Mode",
                                  "required /Game/Maps/Cave"});
  CHECK(file.path_starts == Names{"/Game/Items"});
}

TEST_CASE("C++ requires the Unreal assets that it loads, and wants others that it names in full") {
  const FileLinks file = read_unreal_source(R"text(Path(TEXT("Texture2D'/Game/UI/Aim.Aim'"));
// Path(TEXT("/Game/UI/Old.Old"));
static ConstructorHelpers::FObjectFinder<UTexture2D> Cross(TEXT("/Game/UI/Cross"));
Printf(TEXT("/Game/Cars/%s.%s"), a, a);)text");
  CHECK(link_texts(file) == Names{"wanted /Game/UI/Aim", "required /Game/UI/Cross"});
  CHECK(file.path_starts == Names{"/Game/Cars/"});
}

}  // namespace bakewell
