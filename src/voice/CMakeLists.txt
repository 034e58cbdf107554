target_sources(thud PRIVATE
  buses.cpp
  clip_chooser.cpp
  cue_list.cpp
  hearing.cpp
  voices.cpp
)
