target_sources(thud_objects PRIVATE
  buses.cpp
  clip_chooser.cpp
  cue_list.cpp
  hearing.cpp
  voices.cpp
)
