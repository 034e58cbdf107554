thud_embed(thud_objects built_in_bank.inc built_in/surfaces.toml built_in/solids.toml built_in/grounds.toml)

target_sources(thud_objects PRIVATE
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
