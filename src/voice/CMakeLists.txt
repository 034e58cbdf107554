thud_add_sources(
  buses.cpp
  clip_chooser.cpp
  cue_list.cpp
  direct_sounds.cpp
  hearing.cpp
  voices.cpp
)
