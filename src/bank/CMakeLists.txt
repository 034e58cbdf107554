thud_embed(thud_objects built_in_bank.inc built_in/surfaces.toml built_in/solids.toml built_in/grounds.toml
  built_in/gestures.toml built_in/vocabulary.toml built_in/walkers.toml)
thud_embed(thud_objects vorbis_headers.inc pack/vorbis_headers.ogg)

thud_add_sources(
  bank.cpp
  clips/clip_loader.cpp
  clips/edit.cpp
  clips/file_finder.cpp
  clips/mix_down.cpp
  clips/reply.cpp
  load.cpp
  names/matcher.cpp
  names/read_vocabulary.cpp
  names/split_name.cpp
  pack/channel.cpp
  pack/read_pack.cpp
  pack/vorbis_decoder.cpp
  pack/vorbis_stream.cpp
  pack/write_pack.cpp
  parse/choose_sounds.cpp
  parse/make_material.cpp
  parse/read_clips.cpp
  parse/read_mixing.cpp
  parse/read_recipe.cpp
  parse/read_sound.cpp
  parse/read_surfaces.cpp
  parse/read_walkers.cpp
  parse/spelling.cpp
  parse/toml_text.cpp
  parse/tree.cpp
  parse/variants.cpp
  schema/bank_keys.cpp
  schema/check.cpp
  schema/gesture_keys.cpp
  schema/mixing_keys.cpp
  schema/read_keys.cpp
  schema/sound_keys.cpp
  schema/surface_keys.cpp
  schema/synthesis_keys.cpp
  schema/vocabulary_keys.cpp
  schema/walker_keys.cpp
  variant.cpp
)

# stb_vorbis shifts signed numbers on purpose, which the undefined behaviour sanitizer would stop at.
set_source_files_properties(pack/vorbis_decoder.cpp TARGET_DIRECTORY thud_objects PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-fno-sanitize=undefined>)
