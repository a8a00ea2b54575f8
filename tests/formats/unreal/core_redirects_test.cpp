#include "formats/unreal/core_redirects.h"

#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("Core redirects move packages by name, by part of a name, or into native code") {
  CoreRedirects redirects;
  redirects.read(
      "\xEF\xBB\xBF[CoreRedirects]\r\n"
      "+PackageRedirects=(OldName=\"/Game/Old\",NewName=\"/Game/New\")\r\n"
      "+PackageRedirects=(OldName=\"/Game/Cars/\", NewName=\"/Cars/\", MatchSubstring=true)\r\n"
      "+PackageRedirects=(OldName=\"/Game/Boats/...\",NewName=\"/Boats/\",MatchWildcard=True)\r\n"
      "+ClassRedirects=(OldName=\"BP_Door_C\",NewName=\"/Script/Game.Door\")\r\n"
      "+ClassRedirects=(OldName=\"Older\",NewName=\"/Script/Game.Newer\")\r\n"
      ";+PackageRedirects=(OldName=\"/Game/Off\",NewName=\"/Game/New\")\r\n"
      "[Other]\r\n+PackageRedirects=(OldName=\"/Game/Astray\",NewName=\"/Game/New\")\r\n");
  CHECK(redirects.target_of("/Game/old") == "/Game/New");
  CHECK(redirects.target_of("/Game/Cars/Van") == "/Cars/Van");
  CHECK(redirects.target_of("/Game/Boats/Tug") == "/Boats/Tug");
  CHECK(redirects.target_of("/Game/Props/BP_Door") == "/Script/Game");
  for (const char* name : {"/Game/Older", "/Game/Off", "/Game/Astray"}) CHECK_FALSE(redirects.target_of(name));
}

}  // namespace bakewell
