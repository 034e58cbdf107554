find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(thud_cli
  banks.cpp
  check.cpp
  cue_file.cpp
  demo.cpp
  device.cpp
  json_text.cpp
  main.cpp
  messages.cpp
  outputs.cpp
  pack.cpp
  program.cpp
  render.cpp
  report.cpp
  run.cpp
  summary.cpp
  wav_writer.cpp
)
thud_configure(thud_cli)
set_target_properties(thud_cli PROPERTIES OUTPUT_NAME thud)
target_link_libraries(thud_cli PRIVATE
  thud::files thud_scenes CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json PkgConfig::THUD_SNDFILE)
if(MINGW)
  target_link_options(thud_cli PRIVATE -municode)
endif()

pkg_check_modules(THUD_SDL QUIET IMPORTED_TARGET sdl2)
thud_optional(SDL2 THUD_SDL_FOUND)
if(THUD_SDL_FOUND)
  target_compile_definitions(thud_cli PRIVATE THUD_HAS_SDL)
  target_link_libraries(thud_cli PRIVATE PkgConfig::THUD_SDL)
endif()

# Optimising CLI11 triples its build time, to parse a dozen words.
set_source_files_properties(program.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
