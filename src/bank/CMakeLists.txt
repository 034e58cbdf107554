# toml++'s headers alone: Debian's CMake target would link a shared library.
find_path(THUD_TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
target_include_directories(thud SYSTEM PRIVATE ${THUD_TOML_INCLUDE_DIR})

# The built-in bank's text, as a list of bytes.
set(text "")
foreach(part surfaces solids grounds)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS built_in/${part}.toml)
  file(READ built_in/${part}.toml bytes HEX)
  string(APPEND text ${bytes})
endforeach()
string(REGEX REPLACE "(..)" "0x\\1," text ${text})
file(CONFIGURE OUTPUT built_in_bank.inc CONTENT "${text}\n")
target_include_directories(thud PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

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
