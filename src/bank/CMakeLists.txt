# toml++'s headers alone: Debian's CMake target would link a shared library.
find_path(THUD_TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
target_include_directories(thud SYSTEM PRIVATE ${THUD_TOML_INCLUDE_DIR})

thud_embed(thud built_in_bank.inc built_in/surfaces.toml built_in/solids.toml built_in/grounds.toml)

target_sources(thud PRIVATE
  bank.cpp
  clip_finder.cpp
  key.cpp
  keys.cpp
  load.cpp
  pack.cpp
  read_mixing.cpp
  read_sound.cpp
  read_surfaces.cpp
  recipe.cpp
  shape_modes.cpp
  spelling.cpp
  toml_text.cpp
  tree.cpp
)
