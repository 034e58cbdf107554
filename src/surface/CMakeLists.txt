thud_add_sources(
  grids.cpp
  objects.cpp
  providers.cpp
  unknown_names.cpp
  words.cpp
  world.cpp
)
