# Run as a script: writes page_bundle.cpp from the main.js and main.css in `folder`.
file(READ ${folder}/main.js script)
file(READ ${folder}/main.css style)
file(WRITE ${folder}/page_bundle.cpp "#include \"report/page_bundle.h\"
namespace bakewell {
using namespace std::string_view_literals;
std::string_view page_script() { return R\"bakewell(${script})bakewell\"sv; }
std::string_view page_style() { return R\"bakewell(${style})bakewell\"sv; }
}
")
