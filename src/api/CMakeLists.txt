target_sources(thud_objects PRIVATE
  bank_api.cpp
  engine_api.cpp
  mixing_api.cpp
  reports_api.cpp
  sounds_api.cpp
  surfaces_api.cpp
  text_api.cpp
  world_api.cpp
)
