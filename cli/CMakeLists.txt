find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(THUD_CLI_SNDFILE REQUIRED IMPORTED_TARGET sndfile)

add_executable(thud_cli
  json_text.cpp
  main.cpp
  messages.cpp
  outputs.cpp
  program.cpp
  wav_writer.cpp
)
thud_configure(thud_cli)
set_target_properties(thud_cli PROPERTIES OUTPUT_NAME thud)
target_link_libraries(thud_cli PRIVATE thud CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json PkgConfig::THUD_CLI_SNDFILE)
if(MINGW)
  target_link_options(thud_cli PRIVATE -municode)
endif()

# Optimising CLI11 triples its build time, to parse a dozen words.
set_source_files_properties(program.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
