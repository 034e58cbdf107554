# The optional files library. libsndfile is LGPL, which is why none of this is in the runtime.
find_package(PkgConfig REQUIRED)
pkg_check_modules(THUD_SNDFILE REQUIRED IMPORTED_TARGET GLOBAL sndfile)
find_package(nlohmann_json REQUIRED)

add_library(thud_files
  audio_file.cpp
  bank_file.cpp
  files_api.cpp
  trace_api.cpp
  trace_fields.cpp
  trace_grids.cpp
  trace_json.cpp
  trace_lines.cpp
  trace_player.cpp
  trace_providers.cpp
  trace_records.cpp
)
add_library(thud::files ALIAS thud_files)
thud_configure_library(thud_files)
thud_publish(thud_files files.h traces.h)
target_link_libraries(thud_files PUBLIC thud PRIVATE PkgConfig::THUD_SNDFILE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
