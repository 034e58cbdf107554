thud_embed(thud_objects built_in_bank.inc built_in/surfaces.toml built_in/solids.toml built_in/grounds.toml)

thud_add_sources(
  bank.cpp
  load.cpp
  pack/pack.cpp
  parse/clip_finder.cpp
  parse/read_mixing.cpp
  parse/read_recipe.cpp
  parse/read_sound.cpp
  parse/read_surfaces.cpp
  parse/read_walkers.cpp
  parse/spelling.cpp
  parse/toml_text.cpp
  parse/tree.cpp
  schema/bank_keys.cpp
  schema/check.cpp
  schema/mixing_keys.cpp
  schema/read_keys.cpp
  schema/sound_keys.cpp
  schema/surface_keys.cpp
  schema/synthesis_keys.cpp
  schema/walker_keys.cpp
)
